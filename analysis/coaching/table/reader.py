"""Take a line apart: who, what, and with which cards."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from analysis.coaching.people import People
from analysis.coaching.voice import Voice
from simcore.cards import COLORLESS, NAMES, number_on
from simcore.errors import InputError, quoted
from simcore.notation.documents import require
from simcore.notation.laid import Laid, split_meanings
from simcore.prose import listed
from simcore.rules.text.hands import read_cards
from simcore.rules.text.palette import USUAL_PALETTE
from simcore.rules.text.words import NUMBER_WORDS, normalized

_OUTCOME = re.compile(r",? and (?:go(?:es)? out|wins?|floats?)$")
_CARD_WORDS = ("w", "s", "j", "wild", "skip", "joker")


class Clause(NamedTuple):
    seat: int | None
    verb: str  # none where there are only cards
    rest: str


class Reader:
    """All text is `plain`. The lines of a record have seats and the usual colours."""

    def __init__(self, voice: Voice, is_typed: bool) -> None:
        self.people = People(voice if is_typed else replace(voice, names=()))
        self.wild, self.is_typed = voice.rules.wild_card, is_typed
        self.palette = voice.rules.palette if is_typed else USUAL_PALETTE

    def plain(self, line: str) -> str:
        """A whole line, ready for the other methods."""
        text = normalized(line, "line", "; ").rstrip(".!")
        return self.people.respelt(text) if self.is_typed else text

    def clauses(self, line: str, verbs: Mapping[str, str]) -> list[Clause]:
        """`verbs` has a pattern for each."""
        any_verb = rf"(?:{'|'.join(verbs.values())})(?![\w=])"
        line = re.sub(r"\b(t|d|takes?|draws?),", r"\1;", _OUTCOME.sub("", line))
        parts = re.split(
            rf";|(?:,? (?:and|then) |, ?)(?!(?:skip|wild)\b(?! \w))(?={any_verb})", line
        )
        clauses = [self._clause(part.strip(), verbs) for part in parts if part.strip()]
        return clauses if self.is_typed else list(itertools.accumulate(clauses, _with_seat_of))

    def _clause(self, text: str, verbs: Mapping[str, str]) -> Clause:
        first, _, others = text.partition(" ")
        is_color = any(name.startswith(first) for name in self.palette.names)
        is_card = first in _CARD_WORDS or (is_color and others[:1].isdigit())
        has_verb = bool(_verb_of(text, verbs)[0])
        is_taken = (is_card or has_verb) and not _verb_of(others, verbs)[0]
        seat, rest = self.people.leading(text, in_full=is_taken) if others else (None, text)
        if (
            (has_verb or is_card)
            and seat is not None
            and self.people.leading(rest, True)[0] is not None
        ):
            seat, rest = None, text  # "skip Bo", though somebody is called Skip
        return Clause(seat, *_verb_of(rest, verbs))

    def cards(self, text: str, among: Iterable[int] = ()) -> Laid:
        """A number needs no colour where it can mean only one of some cards."""
        plain = self.palette.plain(text)
        names, meanings = split_meanings(plain) if "=" in plain else (plain, [])
        cards = read_cards(names, self.wild)
        left = Counter(among) - Counter(cards)
        for number, count in Counter(
            card - COLORLESS + 1 for card in cards if card >= COLORLESS
        ).items():
            fitting = [card for card in left.elements() if number_on(card) == number]
            if len(fitting) < count or (len(fitting) > count and len(set(fitting)) > 1):
                like = listed([NAMES[card] for card in dict.fromkeys(fitting)], joint="or")
                raise InputError(
                    f"Give the {number} its colour, as in {like if fitting else f'R{number}'}."
                )
            cards = [fitting.pop() if card == COLORLESS + number - 1 else card for card in cards]
        return Laid.of(cards, meanings or [""] * len(cards))

    def cards_alone(self, text: str, among: Iterable[int]) -> Laid:
        """Where no verb came first, a strange word is more likely a verb than a card."""
        known = (*self.palette.names, *_CARD_WORDS, *NUMBER_WORDS, "dragon", "and", "the")
        for word in re.findall(r"[^\W\d]{3,}", text):
            require(word in known, f"cannot read {quoted(word)} there. Type help for the lines")
        return self.cards(text, among)

    def card(self, text: str, among: Iterable[int] = ()) -> int:
        cards = self.cards(text, among)
        require(len(cards) == 1, "name one card, as in R7")
        return cards[0]


def _with_seat_of(before: Clause, clause: Clause) -> Clause:
    """In a record, a seat is named once for all its moves."""
    return clause._replace(seat=before.seat) if clause.seat is None else clause


def _verb_of(text: str, verbs: Mapping[str, str]) -> tuple[str, str]:
    for verb, pattern in verbs.items():
        if found := re.fullmatch(rf"(?:{pattern})(?![\w=])[: ]*(.*)", text):
            return verb, found[1]
    return "", text
