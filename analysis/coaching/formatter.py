"""What the people and the cards are called, when one player is spoken to."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from simcore.cards import NAMES
from simcore.rules.model import Rules

YOU = "you"
_PERSON = re.compile(r"\b(?:seat ([0-9])(?: (group|tile) ([0-9]+))?|opponent ([0-9]))\b", re.I)
_IRREGULAR = {"is": "are", "has": "have", "passes": "pass"}


@dataclass(frozen=True)
class Formatter:
    rules: Rules
    players: int
    me: int | None = 0
    names: tuple[str, ...] = ()  # by seat. Without them the others are opponents, by number
    typed: Mapping[int, str] = field(default_factory=dict)  # cards that were typed with no colour

    def card(self, card: int) -> str:
        return self.rules.palette.shown(self.typed.get(card, NAMES[card]))

    def cards(self, cards: Iterable[int]) -> str:
        return " ".join(map(self.card, cards))

    def name(self, seat: int) -> str:
        if self.names:
            return self.names[seat]
        return f"opponent {self._distance(seat)}" if self._distance(seat) else YOU

    def who(self, seat: int) -> str:
        """In a sentence."""
        is_next = not self.names and self._distance(seat) == 1
        return "the next player" if is_next else self.name(seat)

    def does(self, seat: int, verb: str) -> str:
        return f"{self.name(seat)} {self.verb(seat, verb)}"

    def verb(self, seat: int, verb: str) -> str:
        is_you = self.name(seat) == YOU
        return _IRREGULAR.get(verb, verb.removesuffix("s")) if is_you else verb

    def with_names(self, text: str) -> str:
        """In place of its seats and opponents. Their groups and tiles then count from 1."""

        def named(found: re.Match[str]) -> str:
            seat = int(found[1]) if found[1] else (int(found[4]) + (self.me or 0)) % self.players
            if seat >= self.players:
                return found[0]
            name = self.name(seat)
            whose = "your" if name == YOU else f"{name}'s"
            return f"{whose} {found[2]} {int(found[3]) + 1}" if found[2] else name

        return _PERSON.sub(named, text)

    def said(self, text: str) -> str:
        """The text of moves, or a message in their words."""
        return self.with_names(self.rules.palette.shown(text))

    def _distance(self, seat: int) -> int:
        return (seat - (self.me or 0)) % self.players
