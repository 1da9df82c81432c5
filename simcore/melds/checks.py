"""Meld checks from Python: `encode` and `missing`."""

import functools
from typing import Annotated

import numpy as np

from simcore import cards
from simcore.errors import InputError
from simcore.jit import Int8, Ref, Row, Struct, kernel, scratch, section
from simcore.limits import MAX_HAND
from simcore.melds.binding import bind
from simcore.melds.book import Book
from simcore.melds.hand import Hand
from simcore.melds.holding import aim_at, hold, open_hand
from simcore.rules.goals import Goal
from simcore.rules.loading import RulesSource, load_rules
from simcore.rules.schema import MAHJONG, PHASE10
from simcore.text.goals import read_goal
from simcore.text.hands import check_supply, read_cards
from simcore.text.rows import looks_like_row

_PAD, _UNFIT = -1, -2
_PADDED_LENGTH = cards.HAND_SIZE + 1


def encode(text: str, rules: RulesSource | None = None) -> np.ndarray:
    """A hand as int8 card codes, padded with -1 to at least eleven so that hands can be stacked.

    The cards must come from the deck of `rules`: by default Phase 10's, or mahjong's if the text
    names a dragon or a joker.
    """
    hand = read_cards(text)
    if len(hand) > MAX_HAND:
        raise InputError(f"A hand can have at most {MAX_HAND} cards, and this has {len(hand)}.")
    has_tiles = any(cards.FIRST_DRAGON <= card <= cards.JOKER for card in hand)
    check_supply(hand, load_rules(rules or (MAHJONG if has_tiles else PHASE10)).copies)
    return np.array(hand + [_PAD] * (_PADDED_LENGTH - len(hand)), np.int8)


def missing(hands: np.typing.ArrayLike, phase: str | int, rules: RulesSource | None = None) -> np.ndarray:
    """For each row of card codes, the fewest further cards that complete a phase or mahjong row."""
    loaded = load_rules(rules or (MAHJONG if looks_like_row(str(phase)) else PHASE10))
    return missing_from(hands, read_goal(phase, loaded), loaded.natural_in_every_group)


def missing_from(hands: np.typing.ArrayLike, goal: Goal, natural_in_every_group: bool) -> np.ndarray:
    codes = _as_codes(hands)
    found = np.empty(len(codes), np.int64)
    book = bind((goal,), natural_in_every_group)
    batch = _Batch(book=book, card_of=_card_table(goal), width=codes.shape[1], missing=found)
    batch.codes = codes.reshape(-1)
    if (row := _measure_all(batch)) < len(codes):
        raise InputError(
            f"Hand {row}, {codes[row].tolist()}, has a code that is no card for '{goal}'. "
            "Make hands with simcore.encode, and give colours where the phase needs them."
        )
    return found


def _as_codes(hands: np.typing.ArrayLike) -> np.ndarray:
    shape = f"Hands are rows of at most {MAX_HAND} card codes, as simcore.encode makes them."
    try:
        codes = np.atleast_2d(hands)
    except ValueError:
        raise InputError(f"{shape} Pad them with -1 to one length.") from None
    if codes.dtype.kind not in "iu" or codes.ndim != 2 or codes.shape[1] > MAX_HAND + 1:
        raise InputError(shape)
    if codes.dtype != np.int8 and (codes.astype(np.int8) != codes).any():
        raise InputError(shape)
    return np.ascontiguousarray(codes, np.int8)


@functools.lru_cache(maxsize=64)
def _card_table(goal: Goal) -> np.ndarray:
    """The card for each byte of a hand."""
    table = np.full(256, _UNFIT, np.int8)
    table[_PAD] = _PAD
    deck = cards.TILES | cards.JOKERS if goal.is_row else cards.NATURALS | cards.WILDS | cards.SKIPS
    table[cards.members(deck)] = cards.members(deck)
    if not goal.needs_colors:
        table[cards.COLORLESS :][: cards.HIGHEST_NUMBER] = cards.members(cards.REDS)
    return table


class _Batch(Struct):
    book: Ref[Book]
    card_of: Row[Int8]
    codes: Row[Int8]
    width: int
    missing: Row[int]
    cards: Annotated[Row[Int8], MAX_HAND + 1]


@kernel
def _measure_all(batch: _Batch) -> int:
    """Returns how many hands were read before one with a bad code."""
    hand = scratch(Hand)
    open_hand(hand, batch.book)
    aim_at(hand, 0)
    for row in range(len(batch.missing)):
        codes, size = section(batch.codes, row * batch.width, batch.width), 0
        for index in range(len(codes)):
            card = batch.card_of[codes[index] & 255]
            if card == _UNFIT:
                return row
            batch.cards[size] = card
            size += card != _PAD
        hold(hand, section(batch.cards, 0, size))
        batch.missing[row] = hand.missing
    return len(batch.missing)
