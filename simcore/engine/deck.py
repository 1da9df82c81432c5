"""A face-down pile, shuffled lazily: one Fisher-Yates step for each card drawn."""

from collections.abc import Sequence
from typing import Annotated

from simcore.engine.streams import RandomStream, next_word, roll, split_off
from simcore.jit import Int8, Span, Struct, copy, each, kernel, present, scratch, section
from simcore.limits import MAX_DECK

_ROLLS_A_WORD = 4
_LIKELY_DRAWS = 16  # shuffled with the deal, so that a turn need not wait for the stream


class Deck(Struct):
    cards: Annotated[Span[Int8], MAX_DECK]  # the hidden ones first, then those dealt
    left: int
    unshuffled: int  # the cards above these are already in their final order
    stream: RandomStream


class Stock(Struct):
    """A whole deck in order, and how many of each card it has."""

    cards: Annotated[Span[Int8], MAX_DECK]
    copies: Annotated[Span[Int8], 64]
    size: int


def stock_of(copies: Sequence[int]) -> Stock:
    cards = [card for card, count in enumerate(copies) for _ in range(count)]
    return Stock(cards=cards, copies=copies, size=len(cards))


@kernel
def restock(deck: Deck, stock: Stock) -> None:
    copy(deck.cards, stock.cards)
    deck.left = deck.unshuffled = stock.size


@kernel
def refill(deck: Deck, counts: Span[Int8]) -> None:
    """Make a new pile of so many of each card."""
    deck.left = deck.unshuffled = 0
    for card in each(present(counts)):
        for _ in range(counts[card]):
            put_back(deck, card)


@kernel
def put_back(deck: Deck, card: int) -> None:
    deck.cards[deck.left] = card
    deck.left = deck.unshuffled = deck.left + 1


@kernel
def shuffle_ahead(deck: Deck, count: int) -> None:
    """Put at least so many further cards in their final order."""
    stream, cards, last = scratch(RandomStream), deck.cards, deck.unshuffled
    copy(stream, deck.stream)  # a local copy can stay in a register
    for _ in range((count + _ROLLS_A_WORD - 1) // _ROLLS_A_WORD):
        word = next_word(stream)
        for _ in range(_ROLLS_A_WORD):
            place, word = split_off(word, last)
            last -= 1
            cards[place], cards[last] = cards[last], cards[place]
    deck.stream, deck.unshuffled = stream, last


@kernel
def draw_hidden(deck: Deck) -> int:
    deck.left -= 1
    if deck.left >= deck.unshuffled:
        return deck.cards[deck.left]
    place = roll(deck.stream, deck.left + 1)
    card = deck.cards[place]
    deck.cards[place], deck.unshuffled = deck.cards[deck.left], deck.left
    return card


@kernel
def bury_top(deck: Deck) -> None:
    """Send the next card back among the unshuffled ones, unseen, which changes no odds."""
    if deck.left > deck.unshuffled:
        card = deck.cards[deck.left - 1]
        for place in range(deck.left - 1, deck.unshuffled, -1):
            deck.cards[place] = deck.cards[place - 1]
        deck.cards[deck.unshuffled] = card
        deck.unshuffled += 1


@kernel
def deal_cards(deck: Deck, count: int) -> Span[Int8]:
    """Draw many cards from a full deck. They stay where they lie in its array."""
    shuffle_ahead(deck, min(count + _LIKELY_DRAWS, deck.left - deck.left % _ROLLS_A_WORD))
    deck.left -= count
    return section(deck.cards, deck.left, count)
