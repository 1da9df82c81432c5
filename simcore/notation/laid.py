"""Cards that lie on the table, with what each wild is said to stand for."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Self

from simcore.cards import NAMES, WILD, name_of
from simcore.notation.cards import Cards
from simcore.rules.model import Rules
from simcore.rules.text.hands import read_cards

_NAMED_WILD = re.compile(r"\bw(?:ild)? ?= ?([\w-]+)", re.IGNORECASE)


class Laid(Cards):
    meanings: tuple[str, ...] = ()  # for each card, what it is said to stand for, if a wild

    @property
    def details(self) -> object:
        return self.meanings if any(self.meanings) else None

    @classmethod
    def of(cls, cards: Iterable[int], meanings: Iterable[str]) -> Self:
        laid = cls(cards)
        laid.meanings = tuple(meanings)
        return laid

    @classmethod
    def plain(cls, cards: Sequence[int]) -> Self:
        return cls.of(cards, [""] * len(cards))

    @functools.cached_property
    def text(self) -> str:
        return " ".join(map(card_text, self, self.meanings))

    @classmethod
    def read(cls, text: str, rules: Rules) -> Self:
        cards, meanings = split_meanings(text)
        return cls.of(Cards.read(cards, rules), meanings)


@functools.lru_cache(maxsize=4096)
def card_text(card: int, meaning: str) -> str:
    """As in "R5", "W=5" and "W=R5"."""
    cased = meaning.upper() if meaning.upper() in NAMES else meaning
    return f"W={cased}" if meaning else name_of(card)


def split_meanings(text: str) -> tuple[str, list[str]]:
    """The cards alone, and what each is said to stand for."""
    cards, meanings = list[int](), list[str]()
    for place, part in enumerate(_NAMED_WILD.split(text)):
        found = [WILD] if place % 2 else read_cards(part.strip(" ,"), WILD)
        cards += found
        meanings += [part.lower() if place % 2 else ""] * len(found)
    return " ".join(map(name_of, cards)), meanings
