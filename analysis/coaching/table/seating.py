"""The lines that change who plays: somebody joins, leaves, is renamed, moves or deals.

They are read before the text is made lower case, for a new name keeps its spelling.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from analysis.coaching.player_names import check_names, check_new_names, key_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.reader import Reader
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError, quoted
from simcore.games import checked_scoreboard
from simcore.limits import MAX_SCORE
from simcore.notation.documents import require
from simcore.prose import counted
from simcore.rules.text.counts import read_count

_DETAIL = re.compile(
    r"[ ,]*(?:and )?(?:(?:(?:on|at|in) )?phase ?(?P<phase>[0-9]+)"
    r"|with (?P<score>[0-9]+)(?: points?)?"
    r"|after (?P<after>.+?)(?=,? (?:and )?(?:(?:on|at|in) )?(?:phase|with) ?[0-9]|$))"
)
_RECORDED = re.compile(
    r"rename seat \d to .+|.+ joins after seat \d( on phase \d+)?( with \d+)?"
    r"|seat \d (leaves|deals)|order seat \d(, seat \d)+"
)
_BY_SEAT = ("scores", "phases", "made", "failed")


class Change(NamedTuple):
    line: str  # as a record has it
    sheet: Sheet
    remark: str = ""
    moves_seats: bool = True  # so that it can only be made between two rounds


def change_in(line: str, sheet: Sheet, reader: Reader) -> Change | None:
    text = " ".join(line.split())
    for change, pattern in _LINES.items() if reader.is_typed or is_seating(text) else ():
        found = re.fullmatch(pattern, text, re.IGNORECASE)
        if found and (change not in (_leave, _deal) or _is_a_player(found[1], reader)):
            return change(sheet, reader, *found.groups())
    return None


def is_seating(recorded: str) -> bool:
    return bool(_RECORDED.fullmatch(recorded))


def _is_a_player(text: str, reader: Reader) -> bool:
    seat, rest = reader.names.leading(reader.plain(text))
    return seat is not None and not rest


def why_seats_stay(sheet: Sheet) -> str:
    """Nothing, if people can join, leave and change places before the next round."""
    if sheet.board.tied:
        return "The seats stay as they are in a tie-break."
    return "The seats stay as they are in a game with head starts." * bool(sheet.rules.head_starts)


def _seat(text: str, reader: Reader) -> int:
    return reader.names.place(reader.plain(text))[0]


def _seated(sheet: Sheet, seating: Sequence[int], newcomer: dict[str, int] | None = None) -> Sheet:
    """The dealer stays the dealer. If the dealer has left, the next player deals."""
    if reason := why_seats_stay(sheet):
        raise InputError(reason)
    old, board = sheet.seating, sheet.board
    sheet.rules.read_players(len(seating))
    columns: dict[str, Any] = {
        key: tuple(values[old.index(n)] if n in old else (newcomer or {})[key] for n in seating)
        for key in _BY_SEAT
        if (values := getattr(board, key))
    }
    dealer = next(n for n in old[sheet.dealer :] + old if n in seating)
    starter = (seating.index(dealer) + 1) % len(seating)
    return sheet.reseated(seating, replace(board, starter=starter, **columns))


def _join(sheet: Sheet, reader: Reader, name: str, details: str) -> Change:
    """Only what was said is recorded, so the rest follows a correction of an earlier round."""
    said, rest = dict[str, str](), reader.plain(details)
    while rest and (found := _DETAIL.match(rest)):
        said |= {key: value for key, value in found.groupdict().items() if value}
        rest = rest[found.end() :]
    require(not rest, f"cannot read {quoted(rest)}, as in: Di joins after Bo on phase 3 with 120")
    names = (*sheet.formatter.names, name)
    _check(names, name, sheet, reader)
    after = _seat(said["after"], reader) if "after" in said else len(sheet.seating) - 1
    standing = newcomers_standing(sheet, said.get("phase"), said.get("score"))
    person, seating = _person_called(name, sheet), list(sheet.seating)
    seating.insert(after + 1, person)
    people = (*sheet.people[:person], name, *sheet.people[person + 1 :])
    later = _seated(replace(sheet, people=people), seating, standing)
    checked_scoreboard(sheet.rules, later.board)
    phase = f" on phase {standing['phases']}" if standing["phases"] else ""
    score = f" with {standing['scores']}"
    line = f"{name} joins after seat {after}{phase * ('phase' in said)}{score * ('score' in said)}"
    if standing["made"]:
        phase = f" as if the first {counted(standing['phases'] - 1, 'phase')} were made, and"
    return Change(line, later, f"seat {after + 1} begins{phase}{score} points.")


def _person_called(name: str, sheet: Sheet) -> int:
    """Somebody who comes back keeps their column. Anybody else gets the next."""
    keys = list(map(key_of, sheet.people))
    return keys.index(key_of(name)) if key_of(name) in keys else len(keys)


def newcomers_standing(
    sheet: Sheet, phase: str | None = None, score: str | None = None
) -> dict[str, int]:
    """By default the lowest phase and the worst score."""
    board: Scoreboard = sheet.board
    worst = min(board.scores, key=lambda each: sheet.rules.score_sign * each)
    number = min(board.phases, default=0)
    if phase is not None:
        require(sheet.rules.is_race, "in this game nobody has a phase of their own. Leave it out")
        number = read_count(phase, "phase", len(sheet.rules.phases))
    made = (1 << number - 1) - 1 if number and sheet.rules.goals_at_once > 1 else 0
    points = worst if score is None else read_count(score, "score", MAX_SCORE, 0)
    return {"scores": points, "phases": number, "made": made, "failed": 0}


def _check(names: Sequence[str], new: str, sheet: Sheet, reader: Reader) -> None:
    check_names(names, sheet.rules)
    if reader.is_typed:
        check_new_names([new])


def _leave(sheet: Sheet, reader: Reader, who: str) -> Change:
    seat = _seat(who, reader)
    staying = sheet.seating[:seat] + sheet.seating[seat + 1 :]
    return Change(f"seat {seat} leaves", _seated(sheet, staying))


def _order(sheet: Sheet, reader: Reader, text: str) -> Change:
    seats = [_seat(who, reader) for who in reader.plain(text).split(",")]
    require(sorted(seats) == list(range(len(sheet.seating))), "name each player once")
    line = f"order {', '.join(f'seat {seat}' for seat in seats)}"
    return Change(line, _seated(sheet, [sheet.seating[seat] for seat in seats]))


def _deal(sheet: Sheet, reader: Reader, who: str) -> Change:
    seat = _seat(who, reader)
    require(seat in (sheet.board.tied or [seat]), f"seat {seat} is not in the tie-break")
    board = replace(sheet.board, starter=(seat + 1) % len(sheet.seating))
    return Change(f"seat {seat} deals", sheet.reseated(sheet.seating, board))


def _rename(sheet: Sheet, reader: Reader, text: str) -> Change:
    """Either name may have several words, so the longest start that names a player is the old."""
    words = text.split()
    for count in range(len(words) - 1, 0, -1):
        if _is_a_player(old := " ".join(words[:count]), reader):
            seat, name = _seat(old, reader), re.sub("^to( |$)", "", " ".join(words[count:]))
            require(name, "give the new name too")
            is_free = _person_called(name, sheet) in (sheet.seating[seat], len(sheet.people))
            require(is_free, f"somebody on this sheet is called {quoted(name)} already")
            people = list(sheet.people)
            people[sheet.seating[seat]] = name
            later = replace(sheet, people=tuple(people))
            _check(later.formatter.names, name, sheet, reader)
            return Change(f"rename seat {seat} to {name}", later, moves_seats=False)
    raise InputError("Give the old name and then the new one, as in: rename Cy Cyd.")


_LINES: dict[Callable[..., Change], str] = {
    _rename: r"rename (.+)",
    _join: r"(.+) joins\b(.*)",
    _leave: r"(.+) (?:leaves?|has left)[.!]?",
    _order: r"order:? (.+,.+)",
    _deal: r"(.+) (?:deals?|is the dealer)[.!]?",
}
