"""Take a line of a real table apart: into clauses, each with who did it and what."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from analysis.coaching.formatter import Formatter
from analysis.coaching.player_names import PlayerNames
from analysis.coaching.typed_moves import parser_for, record_parser
from simcore.cards import COLORLESS, NAMES, number_on
from simcore.errors import InputError, quoted
from simcore.notation.cards import Laid
from simcore.notation.documents import require
from simcore.notation.move_parser import verb_pattern
from simcore.notation.moves import Move
from simcore.prose import listed
from simcore.rules.text.words import NUMBER_WORDS, normalized
from simcore.simulation.stepper import Stepper

_OUTCOME = re.compile(r",? and (?:go(?:es)? out|wins?|floats?)$")
_CARD_WORDS = ("w", "s", "j", "wild", "skip", "joker")
_SHORT_VERB = "d"  # draw or discard, by what follows


class Clause(NamedTuple):
    seat: int | None
    fact: str  # the name of the fact that it tells. With none, it tells a move
    text: str


class Reader:
    """All text is `plain`. The lines of a record have seats and the usual colours."""

    def __init__(self, formatter: Formatter, is_typed: bool, game: Callable[[], Stepper]) -> None:
        self.names = PlayerNames(formatter if is_typed else replace(formatter, names=()))
        self.parser = parser_for(formatter, game) if is_typed else record_parser(formatter)
        self.is_typed, self.palette = is_typed, self.parser.palette

    def plain(self, line: str) -> str:
        """A whole line, ready for the other methods."""
        text = normalized(line, "line", "; ").rstrip(".!")
        return self.names.respelt(text) if self.is_typed else text

    def clauses(self, line: str, facts: Mapping[str, str]) -> list[Clause]:
        """`facts` has the pattern of the words that each begins with."""
        moves = (verb_pattern(verb) for choice in self.parser.choices for verb in choice.verbs)
        any_verb = rf"(?:{'|'.join([*facts.values(), *moves, _SHORT_VERB])})(?![\w=])"
        line = re.sub(r"\b(t|d|takes?|draws?),", r"\1;", _OUTCOME.sub("", line))
        parts = re.split(
            rf";|(?:,? (?:and|then) |, ?)(?!(?:skip|wild)\b(?! \w))(?={any_verb})", line
        )
        clauses = [self._clause(p.strip(), facts, re.compile(any_verb)) for p in parts if p.strip()]
        return clauses if self.is_typed else list(itertools.accumulate(clauses, _with_seat_of))

    def _clause(self, text: str, facts: Mapping[str, str], verb: re.Pattern[str]) -> Clause:
        first, _, others = text.partition(" ")
        is_color = any(name.startswith(first) for name in self.palette.names)
        is_keyword = first in _CARD_WORDS or (is_color and others[:1].isdigit()) or verb.match(text)
        in_full = bool(is_keyword) and not verb.match(others)
        seat, rest = self.names.leading(text, in_full) if others else (None, text)
        if is_keyword and seat is not None and self.names.leading(rest, True)[0] is not None:
            seat, rest = None, text  # "skip Bo", though somebody is called Skip
        for fact, pattern in facts.items():
            if found := re.fullmatch(rf"(?:{pattern})(?![\w=])[: ]*(.*)", rest):
                return Clause(seat, fact, found[1])
        return Clause(seat, "", rest)

    def move(self, text: str) -> Move | None:
        """If the text has a verb. Cards alone mean what the turn needs."""
        if text == _SHORT_VERB:
            return None
        return self.parser.readings(text)[0] if self.parser.verbs_in(text) else None

    def first_card(self, text: str) -> tuple[int, str]:
        """Of some that are typed alone, with its colour; and the rest of the text."""
        words = text.replace(",", " ").split()
        for count in range(1, len(words)):
            try:
                return self.card(" ".join(words[:count])), " ".join(words[count:])
            except InputError:
                continue
        return self.card(text), ""

    def without_verb(self, text: str) -> str:
        """Where no verb came first, a strange word is more likely a verb than a card."""
        text = re.sub(rf"^{_SHORT_VERB}\b ?", "", text)
        known = (*self.palette.names, *_CARD_WORDS, *NUMBER_WORDS, "dragon", "the")
        for word in re.findall(r"^[^\W\d]{3,}", text):
            require(word in known, f"cannot read {quoted(word)} there. Type help for the lines")
        return text

    def cards(self, text: str, among: Iterable[int] = ()) -> Laid:
        return with_colors_from(self.parser.cards(text), among)

    def card(self, text: str) -> int:
        cards = self.cards(text)
        require(len(cards) == 1, "name one card, as in R7")
        return cards[0]


def with_colors_from(typed: Laid, among: Iterable[int]) -> Laid:
    """A number needs no colour where it can mean only one of some cards."""
    cards, left = list(typed), Counter(among) - Counter(typed)
    bare = Counter(card - COLORLESS + 1 for card in cards if card >= COLORLESS)
    for number, count in bare.items():
        fitting = [card for card in left.elements() if number_on(card) == number]
        if len(fitting) < count or (len(fitting) > count and len(set(fitting)) > 1):
            like = listed([NAMES[card] for card in dict.fromkeys(fitting)], joint="or")
            raise InputError(
                f"Give the {number} its colour, as in {like if fitting else f'R{number}'}."
            )
        cards = [fitting.pop() if card == COLORLESS + number - 1 else card for card in cards]
    return Laid.of(cards, typed.meanings)


def _with_seat_of(before: Clause, clause: Clause) -> Clause:
    """In a record, a seat is named once for all its moves."""
    return clause._replace(seat=before.seat) if clause.seat is None else clause
