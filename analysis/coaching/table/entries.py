"""Read and write each player's part of a line like "end Ann 45, Bo 0, Cy R5 R12 W made"."""

import math
import re
from typing import NamedTuple

from analysis.coaching.table.reader import Reader
from simcore.cards import name_of
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ROUND_POINTS
from simcore.notation.documents import at_place, require
from simcore.rules.text.counts import read_count

_MARKS = re.compile(
    r"\b(?:(?P<failed>failed|missed|not made|stays|did(?:n['\u2019]?t| not) make it)"
    r"|(?P<out>(?:went |is )?out|mahjong|won|wins)"
    r"|(?P<made>made|laid)(?: it| (?:the |their |his |her )?phase(?: ?(?P<named>[0-9]+))?"
    r"| (?P<number>[0-9]+)(?=$|,? (?:and )?(?:went |is )?out$))?|points?|pts)(?!\w)"
)
_SUM = re.compile(r"\+?[-0-9.]+(?: ?[+x*] ?[0-9]+)*")
_NOBODY = ("", "nobody", "stalled", "stall", "none")
_INFERRED = re.compile(r" ?\(.*?\)")


class Entry(NamedTuple):
    """What is None or empty was not said."""

    points: int | None = None
    made: bool | None = None
    phase: int | None = None  # that was made, where there is a choice
    is_out: bool = False
    cards: tuple[int, ...] = ()  # that were left, if they were named in place of the points

    @property
    def amount(self) -> str:
        """The cards or the points, as they were given."""
        points = "" if self.points is None else str(self.points)
        return " ".join(map(name_of, self.cards)) or points


Entries = dict[int, Entry]  # by seat


def read_entries(text: str, reader: Reader) -> Entries:
    entries = Entries()
    for seat, part in ({} if text in _NOBODY else _by_player(text, reader)).items():
        with at_place(f"Seat {seat}"):
            entries[seat] = _entry(re.sub(r"\band$|[()]", "", part), reader)
    return entries


def without_inferred(text: str) -> str:
    """A record puts in brackets what nobody said."""
    return _INFERRED.sub("", text)


def _by_player(text: str, reader: Reader) -> dict[int, str]:
    players, keywords = reader.names, (*reader.palette.names, "wild", "skip", "phase")

    def is_plain_name(word: str) -> bool:
        """A name that is also a word of this line, such as Skip, counts only after a comma."""
        return len(word) > 1 and word not in keywords and not _MARKS.fullmatch(word)

    names = sorted(filter(is_plain_name, players.spellings), key=len, reverse=True)
    any_name = "|".join([*map(re.escape, names), "seat [0-9]"])
    text = re.sub(rf"(?<!\S)({any_name})[.!]*(?![^ :])", r",\1", text)
    told: dict[int, str] = {}
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        goes_on = bool(told) and " " not in part and not part.startswith("seat")
        seat, rest = players.leading(part, in_full=goes_on)
        if seat is None or (goes_on and part[1:] and not is_plain_name(part)):
            first = part.split()[0].rstrip(":")
            is_name = re.fullmatch(r"[^\W\d]{2,} [0-9].*", part.replace(":", ""))
            is_name = is_name if is_plain_name(first) else None
            require(told and not is_name, f"nobody is called {quoted(first)}")
            told[list(told)[-1]] += f", {part}"
        else:
            require(seat not in told, f"seat {seat} is named twice")
            told[seat] = rest
    return told


def _entry(text: str, reader: Reader) -> Entry:
    entry, rest = Entry(), _MARKS.sub("", text).strip(" ,=:")
    for mark in _MARKS.finditer(text.strip(" ,")):
        if mark["made"] or mark["failed"]:
            require(entry.made is None, "say made or failed, once")
            phase = mark["named"] or (mark["number"] if rest else None)
            entry = entry._replace(made=not mark["failed"], phase=int(phase) if phase else None)
            rest = rest or mark["number"] or ""
        entry = entry._replace(is_out=entry.is_out or bool(mark["out"]))
    if _SUM.fullmatch(rest):
        terms = [re.split("[x*]", term) for term in rest.lstrip("+").split("+")]
        return entry._replace(points=_points(sum(math.prod(map(_points, t)) for t in terms)))
    try:
        return entry._replace(cards=tuple(reader.parser.cards(rest)))
    except InputError as error:
        cause = str(error).partition(";")[0].rstrip(".")
        raise InputError(
            f"{cause}. Give points or cards, and put commas between players."
        ) from None


def _points(given: str | int) -> int:
    return read_count(given, "points", MAX_ROUND_POINTS, 0)


def entries_text(told: Entries, whole: Entries) -> str:
    """For the record: the whole result, with what was only inferred in brackets."""

    def words_of(entry: Entry) -> list[str]:
        made = {True: "made", False: "failed", None: ""}[entry.made]
        phase = f"phase {entry.phase}" if entry.made and entry.phase else ""
        return [entry.amount, made, phase, "out" if entry.is_out else ""]

    def text_of(seat: int) -> str:
        said = words_of(told.get(seat, Entry()))
        words = [word if word in said else f"({word})" for word in words_of(whole[seat]) if word]
        return " ".join([f"seat {seat}", *words]).replace(") (", " ")

    return ", ".join(map(text_of, sorted(whole)))
