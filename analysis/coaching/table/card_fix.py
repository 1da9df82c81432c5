"""`fix R7 R8`: change a card that was told in this round, wherever that one card was named."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analysis.coaching.refusals import require_one
from analysis.coaching.table.history import History
from analysis.coaching.table.reader import Reader
from analysis.coaching.table.seating import is_seating
from simcore.cards import NAMES
from simcore.errors import InputError, quoted
from simcore.notation.documents import require
from simcore.rules.text.words import normalized

_CLAUSE = re.compile(r"(?:seat ([0-9]): )?(\w+)[^;]*")
_NOUNS = {"top": "top card", "laid": "lay", "set": "lucky pass", "get": "new tiles"}


class _Mention(NamedTuple):
    line: int
    start: int
    end: int
    place: str  # such as "seat 1's discard"


def with_card_fixed(history: History, text: str, reader: Reader) -> History:
    """The text may say which card is meant, as in "R1 B1 in Bo's discard" or "line 7 R1 B1"."""
    line = re.match("line ([0-9]{1,9})", text)
    named, _, where = text[line.end() if line else 0 :].partition(" in ")
    cards = reader.cards(re.sub(r"\b(to|is|was|should be|with|for)\b|->|=", " ", named))
    require(len(cards) == 2, "name the wrong card and the right one, as in fix R7 R8")
    wrong, right = (NAMES[card] for card in cards)
    require(wrong != right, "those are the same card. Name the wrong one and then the right one")
    mentions = list(_mentions_of(wrong, history))
    require(mentions, f"no {wrong} has been entered in this round")
    fixes, errors = dict[tuple[str, ...], tuple[str, History]](), []
    firsts = [n for n, each in enumerate(mentions) if not line or each.line + 1 == int(line[1])]
    require(firsts, f"that line has no {wrong}")
    for first in firsts:
        try:
            fixed = _fixed_from(mentions[first:], right, history)
            fixes.setdefault(tuple(fixed.lines), (mentions[first].place, fixed))
        except InputError as error:
            errors.append(error)
    if not fixes:
        raise errors[0]
    by_place = _numbered(list(fixes.values())[: 1 if line else None])
    meant = _meant(where, list(by_place), history) if where else list(by_place)
    require(meant, f"no {wrong} can be changed in {quoted(where)}")
    require_one([f"fix {wrong} {right} in {place}" for place in meant], f"Say which {wrong} it is")
    return by_place[meant[0]]


def _mentions_of(card: str, history: History) -> Iterator[_Mention]:
    pattern = re.compile(rf"(?<![\w=]){card}\b(?:=[\w-]+)?")
    for number, line in list(enumerate(history.lines))[history.first_line_of_round :]:
        seat = None
        for clause in () if is_seating(line) else _CLAUSE.finditer(line):
            seat, noun = clause[1] or seat, _NOUNS.get(clause[2], clause[2])
            place = f"the {noun}" if clause[2] == "top" else f"seat {seat}'s {noun}"
            for found in pattern.finditer(line, *clause.span()):
                yield _Mention(number, *found.span(), place)


def _fixed_from(mentions: list[_Mention], right: str, history: History) -> History:
    """Change the first mention, and each later one whose line would be impossible otherwise."""
    first, *later = mentions
    fixed = history.before_line(first.line)
    for number, line in list(enumerate(history.lines))[first.line :]:
        optional = [each for each in later if each.line == number]
        changed = [first] if number == first.line else []
        while True:
            try:
                fixed = fixed.with_later_line(_replaced(line, changed, right), history)
                break
            except InputError:
                if not optional:
                    raise
                changed.append(optional.pop(0))
    return fixed.checked()


def _replaced(line: str, mentions: list[_Mention], card: str) -> str:
    for mention in reversed(mentions):
        line = line[: mention.start] + card + line[mention.end :]
    return line


def _numbered(fixes: list[tuple[str, History]]) -> dict[str, History]:
    """By their places. Where two have the same, as "Bo's discard", they are numbered in order."""
    counts, seen, found = Counter(place for place, _ in fixes), Counter[str](), {}
    for place, fixed in fixes:
        seen[place] += 1
        found[f"{place} {seen[place]}" if counts[place] > 1 else place] = fixed
    return found


def _meant(where: str, places: list[str], history: History) -> list[str]:
    """Those that have all the words."""

    def words_of(text: str) -> set[str]:
        plain = history.reader().names.respelt(normalized(text, "line"))
        return set(re.findall(r"\w+", plain)) - {"s", "the", "my"}

    return [p for p in places if words_of(where) <= words_of(history.formatter.with_names(p))]
