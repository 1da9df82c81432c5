"""A position as somebody gave it, in a file or by answering questions. docs/game.md has its keys.

A file gives every hand. One player's account is *partial*: it says only how large the others are.
"""

import copy
import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

import msgspec

from simcore.cards import NAMES
from simcore.engine.deck import Deck
from simcore.engine.scoreboard import Scoreboard
from simcore.engine.streams import STYLES
from simcore.errors import InputError
from simcore.notation.cards import Cards, cards_in, counts_of, names_of, stack
from simcore.notation.documents import Shape, require
from simcore.rules.model import Rules

Natural = Annotated[int, msgspec.Meta(ge=0)]
Numbered = Annotated[int, msgspec.Meta(ge=1)]
_MORE = "..."


class Holding(Cards):
    unseen = 0  # further cards in the hand, which nobody has named
    is_told = False  # by one player, and not read from a file

    @classmethod
    def of(cls, known: Iterable[int], size: int) -> Self:
        hand = cls(known)
        hand.unseen, hand.is_told = size - len(hand), True
        return hand

    @property
    def details(self) -> object:
        return self.unseen or None

    @property
    def size(self) -> int:
        return len(self) + self.unseen


class Pile(Cards):
    has_more = True  # all cards that are nowhere else

    @classmethod
    def read(cls, text: str, rules: Rules) -> Self:
        text = text.replace("\u2026", _MORE).rstrip()
        pile = super().read(text.removesuffix(_MORE), rules)
        pile.has_more = text.endswith(_MORE)
        return pile


class Word(int):
    """The state of a random stream."""

    @classmethod
    def read(cls, text: str, rules: Rules) -> Self:
        if not re.fullmatch("[0-9a-fA-F]{1,16}", text):
            raise InputError("It takes up to 16 hexadecimal digits.")
        return cls(text, 16)


class SeatPosition(Shape):
    score: Natural = 0
    hand: Holding = Holding()

    @property
    def unseen(self) -> int:
        """The cards that it has, and that nobody has named."""
        return self.hand.unseen


class Engine(Shape):
    key: Word = Word()
    pile: Word | None = None
    seats: list[Word] = []
    styles: list[Annotated[int, msgspec.Meta(ge=0, lt=STYLES)]] = []  # if not those of the key
    phase_deck: Word | None = None
    paths: list[int] = []  # format 1 may have these, and nothing depends on them


class Position(Shape):
    SEAT: ClassVar[type[SeatPosition]] = SeatPosition
    seats: list[Any] = []
    seat: Natural = 0
    choice: str = ""
    round: Natural | None = None
    starter: Natural | None = None
    turn: Natural | None = None
    hidden: Pile = Pile()
    winners: list[Natural] | None = None
    engine: Engine = msgspec.field(default_factory=Engine)

    @property
    def is_partial(self) -> bool:
        return any(seat.hand.is_told for seat in self.seats)

    def copy(self) -> Self:
        """Its seats may be changed, and any key set anew."""
        return msgspec.structs.replace(self, seats=list(map(copy.copy, self.seats)))

    def seen_by(self, seat: int | None) -> Self:
        """The partial position that holds all that this seat knows, or an onlooker."""
        seen = msgspec.structs.replace(self.copy(), hidden=Pile(), engine=Engine())
        if seat is not None:
            seen.seats[seat].hand = Holding.of(hand := self.seats[seat].hand, hand.size)
        seen._hide_from(seat)
        return seen

    def carried_over(self, board: Scoreboard) -> Scoreboard:
        """The scoreboard, with the cards of this position that last from round to round."""
        return board

    def placed_cards(self) -> list[int]:
        """All whose place it names, but for those of the hidden pile."""
        raise NotImplementedError

    def unplaced_cards(self, rules: Rules) -> list[int]:
        return cards_in((rules.copies - counts_of(self.placed_cards())).clip(0))

    def _hide_from(self, seat: int | None) -> None:
        raise NotImplementedError

    def hide_the_rest(self, deck: Deck, rules: Rules, unnamed: int = 0) -> list[int]:
        """Make and return the hidden pile, and see that every card is somewhere once."""
        found, copies = Counter([*self.placed_cards(), *self.hidden]), rules.copies
        for card, count in found.items():
            reason = f"{NAMES[card]} is there {count} times, and the deck has {copies[card]}"
            require(count <= copies[card], reason)
        others = cards_in(copies - counts_of(list(found.elements())))
        reason = f"nobody holds {names_of(others[:8])}. End 'hidden' with {_MORE} to hide the rest"
        require(self.hidden.has_more or not others, reason)
        unnamed += sum(seat.unseen for seat in self.seats)
        reason = "that leaves too few cards for the hands. Name fewer as seen or laid"
        require(unnamed <= len(others), reason)
        others = others[unnamed:]
        stack(deck, self.hidden, others)
        return [*self.hidden, *others]
