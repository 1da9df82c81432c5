"""A position as plain data: what a game says of itself, and reading that back with care."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.cards import CODES, COLORLESS, NAMES, members
from simcore.engine.deck import Deck, draw_hidden
from simcore.errors import InputError, quoted, suggestion
from simcore.jit.kernel import entry_of
from simcore.limits import MAX_DECK
from simcore.rules.model import Rules
from simcore.rules.text.counts import read_count
from simcore.rules.text.hands import check_supply, read_cards
from simcore.rules.validation import key_form, read_flag

Data = dict[str, Any]
_MORE = "..."


@dataclass
class Description:
    """Sorted by who may know it. A key with nothing to say is left out of the text."""

    table: Data
    seats: list[Data]
    private: list[Data]  # what each seat alone knows
    hidden: Data = field(default_factory=dict)  # what nobody knows, beside the hidden pile
    evident: Data = field(default_factory=dict)  # public, and following from the rest
    deduced: list[Data] = field(default_factory=list)  # likewise, for each seat alone
    engine: Data = field(default_factory=dict)


def names_of(cards: Iterable[int]) -> str:
    return " ".join([NAMES[card] for card in cards])


def names_in_set(cards: int) -> str:
    return names_of(members(cards))


def names_in_counts(counts: Any) -> str:
    return names_of(np.repeat(np.arange(CODES), counts).tolist())


def counts_of(cards: Any) -> np.ndarray:
    return np.bincount(np.array(cards, np.int64), minlength=CODES)


def set_of(cards: Iterable[int]) -> int:
    return sum({1 << card for card in cards})


def drawn_out(deck: Deck) -> tuple[list[int], str]:
    """A pile's cards in the order in which they will come, and its stream after the last."""
    twin, draw = Deck.at(deck.as_array().copy()), entry_of(draw_hidden, Deck)
    return [draw(twin) & 255 for _ in range(deck.left)], f"{twin.stream.state:016x}"


def stack(deck: Deck, known: list[int], others: Iterable[int] = ()) -> None:
    """Make a pile of the known cards, from the top, over others that are yet to be shuffled."""
    cards = [*others, *reversed(known)]
    deck.cards = np.array(cards, np.uint8).view(np.int8)
    deck.left, deck.unshuffled = len(cards), len(cards) - len(known)


class Fields:
    """One table of a position. Each value is checked as it is read, and none may go unread."""

    def __init__(self, data: object, place: str = "", rules: Rules | None = None) -> None:
        if not isinstance(data, Mapping):
            raise InputError(f"{place} is a table of keys, not {quoted(data)}.")
        self._data, self._place = {key_form(key): value for key, value in data.items()}, place
        self.rules = rules  # whose deck the cards must come from
        self._read: set[str] = set()
        self._parts: dict[str, Any] = {}

    def require(self, possible: object, reason: str) -> None:
        if not possible:
            raise InputError(f"{self._place}: {reason}." if self._place else f"{reason}.")

    def value(self, key: str, default: Any = None) -> Any:
        self._read.add(key)
        self.require(key in self._data or default is not None, f"the key '{key}' is missing")
        return self._data.get(key, default)

    def has(self, key: str) -> bool:
        return key in self._data

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return read_count(self.value(key, default), f"{self._place} {key}".strip(), most, least)

    def numbers(self, key: str, least: int, most: int) -> list[int]:
        what = f"{self._place} {key}".strip()
        return [read_count(value, what, most, least) for value in self.items(key)]

    def items(self, key: str) -> list[Any]:
        items = self.value(key, [])
        self.require(isinstance(items, list), f"'{key}' is a list in square brackets")
        return list(items)

    def flag(self, key: str) -> bool:
        return read_flag(key, self.value(key, False))

    def word(self, key: str, default: int) -> int:
        """A random stream, in hexadecimal."""
        return self.hexadecimal(key, self.value(key, f"{default:x}"))

    def hexadecimal(self, key: str, text: object) -> int:
        digits = str(text).lower()
        is_word = 0 < len(digits) <= 16 and not digits.strip("0123456789abcdef")
        self.require(is_word, f"'{key}' takes up to 16 hexadecimal digits")
        return int(digits, 16)

    def cards(self, key: str) -> list[int]:
        return self.cards_in(key, self.value(key, ""))

    def cards_in(self, key: str, text: object, copies: list[int] | None = None) -> list[int]:
        """No more of each than the deck has, unless other `copies` are given."""
        assert self.rules
        self.require(isinstance(text, str), f"'{key}' is cards in quotes, like \"R1 B12 W\"")
        try:
            cards = read_cards(str(text), self.rules.wild_card, most_letters=16 * MAX_DECK)
            if max(cards, default=0) < COLORLESS:
                check_supply(cards, copies or self.rules.copies)
        except InputError as error:
            self.require(False, f"in '{key}': {str(error).removesuffix('.')}")
        self.require(max(cards, default=0) < COLORLESS, f"each card of '{key}' needs its colour")
        return cards

    def table(self, key: str) -> "Fields":
        if key not in self._parts:
            self._parts[key] = [Fields(self.value(key, {}), key, self.rules)]
        return self._parts[key][0]

    def tables(self, key: str, each: str) -> list["Fields"]:
        if key not in self._parts:
            tables = enumerate(self.items(key))
            self._parts[key] = [Fields(table, f"{each} {n}", self.rules) for n, table in tables]
        return self._parts[key]

    @property
    def seats(self) -> list["Fields"]:
        return self.tables("seats", "seat")

    def hide_the_rest(self, deck: Deck, copies: list[int], placed: list[int]) -> list[int]:
        """Make and return the hidden pile, and see that every card is somewhere once."""
        text = str(self.value("hidden", _MORE)).replace("\u2026", _MORE).rstrip()
        known = self.cards_in("hidden", text.removesuffix(_MORE))
        found = Counter(placed + known)
        for card, count in found.items():
            reason = f"{NAMES[card]} is there {count} times, and the deck has {copies[card]}"
            self.require(count <= copies[card], reason)
        others = list((Counter(dict(enumerate(copies))) - found).elements())
        reason = f"nobody holds {names_of(others[:8])}. End 'hidden' with {_MORE} to hide the rest"
        self.require(text.endswith(_MORE) or not others, reason)
        stack(deck, known, others)
        return known + others

    def require_all_read(self) -> None:
        for key in self._data.keys() - self._read:
            hint = suggestion(key, sorted(self._read)).removesuffix(".")
            self.require(False, f"the key {quoted(key)} has no meaning here. {hint}".rstrip("?"))
        for part in (part for parts in self._parts.values() for part in parts):
            part.require_all_read()
