"""The line that ends a round: "end Ann 45, Bo 0 made, Cy R5 R12 W made"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from analysis.coaching.table.reader import Reader
from simcore.engine.scoreboard import RoundResult, Scoreboard
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ROUND_POINTS
from simcore.notation.documents import at_place, require
from simcore.rules.text.counts import read_count

_MARKS = re.compile(
    r"\b(?:(?P<failed>failed|missed|not made|stays|did(?:n['\u2019]?t| not) make it)"
    r"|(?P<out>(?:went |is )?out|mahjong|won|wins)"
    r"|(?P<made>made|laid)(?: it| (?:the |their |his |her )?phase(?: ?(?P<named>[0-9]+))?"
    r"| (?P<number>[0-9]+)$)?|points?|pts)(?!\w)"
)
_NOBODY = ("", "nobody", "stalled", "stall", "none")


class Entry(NamedTuple):
    points: int | None = None
    made: bool | None = None
    phase: int | None = None  # that was made, where there is a choice
    is_out: bool = False


class Blank(NamedTuple):
    """One player's part of the line, as a form. What is None is not asked."""

    points: str | None
    takes_cards: bool = False
    phases: tuple[int, ...] = ()  # that it may have made
    made: int = 0
    is_out: bool | None = None

    def filled(self, result: RoundResult, seat: int) -> "Blank":
        points = None if self.points is None else str(result.points[seat])
        is_out = None if self.is_out is None else result.out == seat
        return self._replace(points=points, made=result.laid[seat], is_out=is_out)


Entries = dict[int, Entry]  # by seat


def entries_in(text: str, reader: Reader, points_in: Callable[[str], int]) -> Entries:
    people, colors = reader.people, (*reader.palette.names, "wild", "skip")
    if text in _NOBODY:
        return {}
    names = sorted((key for key in people.keys if key[1:] and key not in colors), key=len)[::-1]
    text = re.sub(
        rf"(?<!\S)({'|'.join([*map(re.escape, names), 'seat [0-9]'])})[.!]*(?![^ :])", r",\1", text
    )
    told: dict[int, str] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        goes_on = bool(told) and " " not in part and not part.startswith("seat")
        seat, rest = people.leading(part, in_full=goes_on)
        if seat is None:
            first = part.split()[0].rstrip(":")
            is_name = (
                re.fullmatch(r"[^\W\d]{2,} [0-9].*", part.replace(":", "")) and first not in colors
            )
            require(told and not is_name, f"nobody is called {quoted(first)}")
            told[list(told)[-1]] += f", {part}"
        else:
            require(seat not in told, f"seat {seat} is named twice")
            told[seat] = rest
    entries = Entries()
    for seat, rest in told.items():
        with at_place(f"Seat {seat}"):
            entries[seat] = _entry(re.sub(r"\band$", "", rest), points_in)
    return entries


def _entry(text: str, points_in: Callable[[str], int]) -> Entry:
    entry, rest = Entry(), _MARKS.sub("", text).strip(" ,=:")
    for mark in _MARKS.finditer(text.strip(" ,")):
        if mark["made"] or mark["failed"]:
            require(entry.made is None, "say made or failed, once")
            phase = mark["named"] or (mark["number"] if rest else None)
            entry = entry._replace(made=not mark["failed"], phase=int(phase) if phase else None)
            rest = rest or mark["number"] or ""
        entry = entry._replace(is_out=entry.is_out or bool(mark["out"]))
    if re.fullmatch(r"\+?[-0-9.]+(?: ?\+ ?[0-9]+)*", rest):
        parts = [read_count(n, "points", MAX_ROUND_POINTS, 0) for n in rest.lstrip("+").split("+")]
        return entry._replace(points=read_count(sum(parts), "points", MAX_ROUND_POINTS, 0))
    try:
        return entry._replace(points=points_in(rest)) if rest else entry
    except InputError as error:
        cause = str(error).partition(";")[0].rstrip(".")
        raise InputError(
            f"{cause}. Give points or cards, and put commas between players."
        ) from None


def corrected(entries: Entries, corrections: Entries) -> Entries:
    """What a correction leaves unsaid stays, unless it no longer fits."""
    has_other_out = any(entry.is_out for entry in corrections.values())
    found = {n: e._replace(is_out=e.is_out and not has_other_out) for n, e in entries.items()}
    for seat, new in corrections.items():
        old = found.get(seat, Entry())
        made = new.made if new.made is not None or new.points == 0 else old.made
        points = old.points if new.points is None else new.points
        found[seat] = Entry(points, made, new.phase or old.phase, new.is_out or old.is_out)
    return found


def entries_text(entries: Entries) -> str:
    def marks(entry: Entry) -> str:
        made = {True: " made", False: " failed", None: ""}[entry.made]
        phase = f" phase {entry.phase}" if entry.made and entry.phase else ""
        points = "" if entry.points is None else f" {entry.points}"
        return f"{points}{made}{phase}{' out' if entry.is_out else ''}"

    return ", ".join(f"seat {n}{marks(e)}" for n, e in sorted(entries.items()))


def result_of(entries: Entries, board: Scoreboard) -> RoundResult:
    seats = [entries.get(seat, Entry()) for seat in range(len(board.scores))]
    return RoundResult(
        tuple(0 if board.tied else entry.points or 0 for entry in seats),
        tuple(e.phase or board.phases[n] if e.made else 0 for n, e in enumerate(seats)),
        next((seat for seat, entry in enumerate(seats) if entry.is_out), None),
    )
