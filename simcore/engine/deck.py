"""A face-down pile, shuffled lazily: one Fisher-Yates step for each card drawn."""

from typing import Annotated

from simcore.engine.dice import Dice, next_word, roll, split_off
from simcore.jit import Int8, Row, Struct, copy, each, kernel, present, scratch, section

DECK_ROOM = 160
_ROLLS_A_WORD = 4
_LIKELY_DRAWS = 16  # shuffled with the deal, so that a turn need not wait for the dice


class Deck(Struct):
    cards: Annotated[Row[Int8], DECK_ROOM]  # the hidden ones first, then those dealt
    left: int
    unshuffled: int  # the cards above these are already in their final order
    dice: Dice


class Stock(Struct):
    """A whole deck in order, and how many of each card it has."""

    cards: Annotated[Row[Int8], DECK_ROOM]
    copies: Annotated[Row[Int8], 64]
    size: int


def stock_of(copies: list[int]) -> Stock:
    cards = [card for card, count in enumerate(copies) for _ in range(count)]
    return Stock(cards=cards, copies=copies, size=len(cards))


@kernel
def restock(deck: Deck, stock: Stock) -> None:
    copy(deck.cards, stock.cards)
    deck.left = deck.unshuffled = stock.size


@kernel
def refill(deck: Deck, counts: Row[Int8]) -> None:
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
    dice, cards, last = scratch(Dice), deck.cards, deck.unshuffled
    copy(dice, deck.dice)  # a local copy can stay in a register
    for _ in range((count + _ROLLS_A_WORD - 1) // _ROLLS_A_WORD):
        word = next_word(dice)
        for _ in range(_ROLLS_A_WORD):
            place, word = split_off(word, last)
            last -= 1
            cards[place], cards[last] = cards[last], cards[place]
    deck.dice, deck.unshuffled = dice, last


@kernel
def draw_hidden(deck: Deck) -> int:
    deck.left -= 1
    if deck.left >= deck.unshuffled:
        return deck.cards[deck.left]
    place = roll(deck.dice, deck.left + 1)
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
def deal_cards(deck: Deck, count: int) -> Row[Int8]:
    """Draw many cards from a full deck. They stay where they lie in its array."""
    shuffle_ahead(deck, count + _LIKELY_DRAWS)
    deck.left -= count
    return section(deck.cards, deck.left, count)
