"""Lists of cards: between their names, what their wilds stand for, and the engine's forms."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from simcore.cards import CODES, COLORLESS, NAMES, WILD, members, name_of
from simcore.engine.deck import Deck, draw_hidden
from simcore.errors import InputError
from simcore.jit.kernel import entry_of
from simcore.limits import MAX_DECK
from simcore.rules.model import Rules
from simcore.rules.text.hands import check_supply, read_cards

_ALL_CODES = np.arange(CODES)


class Cards(tuple[int, ...]):
    """Cards with their colours, as a position lists them."""

    @property
    def details(self) -> object:
        """Whatever else a subclass knows of them. Equal cards must agree on it too."""
        return None

    @functools.cached_property
    def text(self) -> str:
        return names_of(self)

    # Most lists of a position stay as they are from one move to the next.
    @classmethod
    @functools.lru_cache(maxsize=128)
    def in_set(cls, cards: int) -> Self:
        return cls(members(cards))

    @classmethod
    def counted(cls, counts: Any) -> Self:
        """From an array of one-byte counts."""
        return cls._counted(counts.tobytes())

    @classmethod
    @functools.lru_cache(maxsize=128)
    def _counted(cls, counts: bytes) -> Self:
        return cls(cards_in(np.frombuffer(counts, np.int8)))

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.details == getattr(other, "details", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        return f"{super().__repr__()} with {self.details}" if self.details else super().__repr__()

    @classmethod
    def read(cls, text: str, rules: Rules) -> Self:
        cards = cls(read_cards(text, rules.wild_card, most_letters=16 * MAX_DECK))
        if max(cards, default=0) >= COLORLESS:
            raise InputError("Each card needs its colour.")
        cards.check(rules)
        return cards

    def check(self, rules: Rules) -> None:
        check_supply(self, rules.copies)


def less(cards: Iterable[int], others: Iterable[int]) -> Cards:
    left = sorted(cards)
    for card in others:
        if card in left:
            left.remove(card)
    return Cards(left)


def names_of(cards: Iterable[int]) -> str:
    return " ".join([NAMES[card] for card in cards])


def cards_in(counts: Any) -> list[int]:
    return list(_ALL_CODES.repeat(counts).tolist())


def counts_of(cards: Any) -> np.ndarray:
    return np.bincount(np.array(cards, np.int64), minlength=CODES)


def drawn_out(deck: Deck) -> tuple[list[int], str]:
    """A pile's cards in the order in which they will come, and its stream after the last."""
    twin, draw = Deck.at(deck.as_array().copy()), entry_of(draw_hidden, Deck)
    return [draw(twin) & 255 for _ in range(deck.left)], f"{twin.stream.state:016x}"


def stack(deck: Deck, known: Sequence[int], others: Iterable[int] = ()) -> None:
    """Make a pile of the known cards, from the top, over others that are yet to be shuffled."""
    cards = [*others, *reversed(known)]
    deck.cards = np.array(cards, np.uint8).view(np.int8)
    deck.left, deck.unshuffled = len(cards), len(cards) - len(known)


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
