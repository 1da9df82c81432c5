"""Cards as a count for each code, and as a list."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Span, Struct, each, kernel, present, section
from simcore.limits import MAX_HAND


class Counts(Struct):
    of: Annotated[Span[Int8], CODES]


class CardList(Struct):
    cards: Annotated[Span[Int8], MAX_HAND + 1]
    size: int


@kernel
def append(listed: CardList, card: int) -> None:
    listed.cards[listed.size] = card
    listed.size += 1


@kernel
def list_cards(listed: CardList, counts: Span[Int8]) -> None:
    listed.size = 0
    for card in each(present(counts)):
        for _ in range(counts[card]):
            append(listed, card)


@kernel
def cards_of(listed: CardList) -> Span[Int8]:
    return section(listed.cards, 0, listed.size)
