"""Meld checks from Python: `encode` and `missing`."""

import functools
from typing import Annotated

import numpy as np

from simcore import cards
from simcore.errors import InputError
from simcore.jit import Int8, Ref, Span, Struct, kernel, scratch, section
from simcore.jit.kernel import entry_of
from simcore.jit.layout_sets import least
from simcore.jit.structs import BYTES
from simcore.limits import MAX_COPIES, MAX_HAND
from simcore.melds.card_lists import CardList, append, cards_of
from simcore.melds.goal_tables import BY_CLASSES, CLASSES, COUNT_BITS, CompiledGoal, GoalTables
from simcore.melds.hand import Hand
from simcore.melds.methods.by_classes import tally_of
from simcore.melds.tables.goals import compile_goals
from simcore.melds.tables.picks import Hands
from simcore.melds.updates import aim_at, hold, open_hand
from simcore.rules.goals import Goal
from simcore.rules.loader import RulesSource, read_rules
from simcore.rules.lookup import read_goal
from simcore.rules.options import MeldRules
from simcore.rules.schema import MAHJONG, PHASE10
from simcore.rules.text.hands import check_supply, read_cards
from simcore.rules.text.rows import is_row

_PAD, _UNFIT = -1, -2
_UNDONE = -1
_BITS = 4  # for each class, which leaves room for two more, in hands of up to 15 cards
_WILDS, _UNFITS = _BITS * (CLASSES + 1), _BITS * (CLASSES + 2)
_USUAL_LENGTH, _PADDED_LENGTH = 10, 11
_WORTH_TABLES = 1000  # hands


def encode(text: str, rules: RulesSource | None = None) -> np.ndarray:
    """A hand as int8 card codes, padded with -1 to at least eleven so that hands can be stacked.

    The cards must come from the deck of `rules`: by default Phase 10's, or mahjong's if the text
    names a dragon or a joker, or is seven or eight tiles.
    """
    given = read_rules(rules) if rules else None
    hand = read_cards(given.palette.plain(text), given.wild_card) if given else read_cards(text)
    if len(hand) > MAX_HAND:
        raise InputError(f"A hand can have at most {MAX_HAND} cards, and this has {len(hand)}.")
    has_tiles = any(cards.FIRST_DRAGON <= card <= cards.JOKER for card in hand)
    is_rack = len(hand) - cards.RACK_SIZE in (0, 1) and all(cards.TILES >> c & 1 for c in hand)
    check_supply(hand, read_rules(given or (MAHJONG if has_tiles or is_rack else PHASE10)).copies)
    return np.array(hand + [_PAD] * (_PADDED_LENGTH - len(hand)), np.int8)


def missing(
    hands: np.typing.ArrayLike, phase: str | int, rules: RulesSource | None = None
) -> np.ndarray:
    """For each row of card codes, the fewest further cards that complete a phase or mahjong row."""
    loaded = read_rules(rules or (MAHJONG if is_row(str(phase)) else PHASE10))
    return missing_from(hands, read_goal(phase, loaded), loaded.meld_rules)


def missing_from(hands: np.typing.ArrayLike, goal: Goal, rules: MeldRules) -> np.ndarray:
    codes = _as_codes(hands)
    (count, width), found = codes.shape, np.empty(len(codes), np.int8)
    check, found[:] = _check_of(goal, rules), _UNDONE
    if count >= _WORTH_TABLES and check.is_by_classes and width < 1 << _BITS:
        entry_of(_measure_usual, *_PARAMETERS)(check, codes, width, found)
    elif count >= _WORTH_TABLES and not check.is_by_classes and _fit_a_deck(codes, goal):
        check = _check_of(goal, rules, Hands(MAX_COPIES, width, 1))
    if (row := entry_of(_measure_rest, *_PARAMETERS)(check, codes, width, found)) < count:
        raise InputError(
            f"Hand {row}, {codes[row].tolist()}, has a code that is not a card for '{goal}'. "
            "Make hands with simcore.encode, and give colours where the phase needs them."
        )
    return found


@functools.lru_cache(maxsize=64)
def _check_of(goal: Goal, rules: MeldRules, hands: Hands | None = None) -> "_Check":
    tables = compile_goals((goal,), rules, hands)
    is_by_classes = CompiledGoal.at(tables.goals).method == BY_CLASSES
    return _Check(tables=tables, card_of=_card_table(goal), is_by_classes=is_by_classes)


def _fit_a_deck(codes: np.ndarray, goal: Goal) -> bool:
    held = np.sort(_card_table(goal)[codes.view(np.uint8)], axis=1)
    later = held[:, MAX_COPIES:]
    is_special = np.isin(later, [_PAD, _UNFIT, cards.WILD, cards.SKIP, cards.JOKER])
    return bool(((later != held[:, :-MAX_COPIES]) | is_special).all())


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


class _Classes(Struct):
    of: Annotated[Span[Int8], 256]


class _Check(Struct):
    tables: Ref[GoalTables]
    card_of: Span[Int8]
    is_by_classes: bool


_PARAMETERS = _Check, BYTES, int, BYTES  # with the codes of all hands, their width, and the answers


@kernel
def _missing_by_classes(goal: CompiledGoal, classes: _Classes, codes: Span[Int8]) -> int:
    tally, held = tally_of(goal.classes, classes.of, codes, _BITS)
    lacking, wilds = least(tally, goal.classes.all)[0], held >> _WILDS  # far more, if a code is bad
    return max(lacking - wilds, 0) if wilds <= goal.most_wilds else _UNDONE


@kernel
def _measure_usual(check: _Check, codes: Span[Int8], width: int, found: Span[Int8]) -> None:
    """With no `Hand`. It leaves those with a bad code, or with more wilds than a phase takes."""
    goal, classes = check.tables.goals[0], scratch(_Classes)
    for byte in range(len(check.card_of)):
        card = check.card_of[byte]
        if card == cards.WILD or card == _UNFIT:
            classes.of[byte] = _WILDS if card == cards.WILD else _UNFITS
        else:
            place = goal.classes.class_of[cards.SKIP if card == _PAD else card]
            classes.of[byte] = place // COUNT_BITS * _BITS
    for row in range(len(found)):
        if width == _USUAL_LENGTH:  # a known length lets the loops be unrolled
            found[row] = _missing_by_classes(
                goal, classes, section(codes, row * width, _USUAL_LENGTH)
            )
        elif width == _PADDED_LENGTH:
            found[row] = _missing_by_classes(
                goal, classes, section(codes, row * width, _PADDED_LENGTH)
            )
        else:
            found[row] = _missing_by_classes(goal, classes, section(codes, row * width, width))


@kernel
def _measure_rest(check: _Check, hands: Span[Int8], width: int, found: Span[Int8]) -> int:
    """Returns how many hands there are before the first with a bad code."""
    hand, listed = scratch(Hand), scratch(CardList)
    for row in range(len(found)):
        if found[row] != _UNDONE:
            continue
        codes, listed.size = section(hands, row * width, width), 0
        for index in range(len(codes)):
            card = check.card_of[codes[index] & 255]
            if card == _UNFIT:
                return row
            if card != _PAD:
                append(listed, card)
        open_hand(hand, check.tables)
        aim_at(hand, 0)
        hold(hand, cards_of(listed))
        found[row] = hand.missing
    return len(found)
