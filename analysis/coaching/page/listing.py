"""What the first screen says about each game in the folder."""

import functools
from pathlib import Path

from analysis.coaching.match.commentary import Commentary
from analysis.coaching.match.match import formatter_of
from analysis.coaching.page.wording import level_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.history import History
from simcore.limits import MAX_PLAYERS, MAX_SHELVED
from simcore.notation.records import GameRecord, TableRecord, open_record
from simcore.prose import capitalized, listed, printable
from simcore.rules.in_words import box_title
from simcore.simulation.replays import first_position, moves_in


@functools.lru_cache(MAX_SHELVED)
def described(path: Path, changed: int) -> tuple[str, str, tuple[str, ...]]:
    """Its title, its kind and the people who began it. This compiles nothing."""
    record = open_record(path)
    if isinstance(record, GameRecord):
        bots = listed([*dict.fromkeys(map(level_of, record.players[1:]))])
        return f"{box_title(record.rules)}, against {bots} bots", "play", ()
    names = tuple(map(printable, record.names))
    title = f"{listed(names, MAX_PLAYERS)}: {box_title(record.rules)}"
    return title, "table" if record.me else "scores", names


@functools.lru_cache(MAX_SHELVED)
def standing(path: Path, changed: int) -> str:
    """Its round and its leader, or its winner."""
    sheet = _sheet_of(open_record(path))
    seats = sheet.leaders if sheet.board.winners is None else sheet.board.winners
    names = listed(list(map(sheet.formatter.name, seats)), MAX_PLAYERS)
    if sheet.is_over:
        return f"Won by {names}" if seats else "Over, with no winner"
    verb = "lead" if seats[1:] else sheet.formatter.verb(seats[0], "leads") if seats else ""
    lead = f"{capitalized(names)} {verb}" if seats else "All are level"
    return f"Round {len(sheet.results) + 1} · {lead}"


def _sheet_of(record: GameRecord | TableRecord) -> Sheet:
    if isinstance(record, TableRecord):
        return History.of(record).sheet
    game, commentary = (
        first_position(record),
        Commentary(formatter_of(record.rules, len(record.players))),
    )
    for move in moves_in(record, game):
        commentary.play(game, move)
    return commentary.sheet
