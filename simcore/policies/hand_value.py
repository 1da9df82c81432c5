"""What a hand is worth: its goals' points against their distance and their live outs."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from simcore.engine.seat import CompiledPolicy
from simcore.jit import Int8, Ref, Span, Struct, count_among, each, kernel, outlined, overlay
from simcore.jit.ways import any_way
from simcore.limits import MAX_DEALT, MAX_PHASES
from simcore.melds.boxes import Layers, change_layers, count_in, lay_layers, look_through_boxes
from simcore.melds.fast_path import fast_use, fast_wanted
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.prospects import Prospect, has_room_for, look_toward, rests_on
from simcore.melds.queries import helpful
from simcore.melds.updates import add_card, remove_card

# Every exchange of cards must gain something, so that no chain of them can come round again.
LEAST_GAIN = 1e-6

_ALL_CARDS = (1 << 54) - 1
_ALL_TERMS = -1
_OUTS = 256  # more than `count_among` gives
_HORIZON = 2  # goals that are this much further than the nearest still count


class ValueWeights(Struct):
    """The first numbers of every expert."""

    decay: float  # the share of its value that a goal keeps for each further card missing
    half_outs: float  # the outs at which the next card is half as good as in hand
    ambition: float  # the power to which a goal's points are raised


def stakes_of(points: Iterable[int], ambition: float) -> np.ndarray:
    return np.array([float(max(worth, 1)) ** ambition for worth in points])


def chances_of(decay: float, half_outs: float) -> np.ndarray:
    """How near a goal is, by the cards missing and then by the outs."""
    outs, chances = np.arange(_OUTS) + 0.5, np.full((MAX_DEALT + 1, _OUTS), decay)
    chances[0], chances[1] = 1 / decay, outs / (outs + abs(half_outs))
    chances[1:] = chances[1:].cumprod(axis=0)
    return chances.ravel()


class Term(Struct):
    prospect: Prospect
    outs: int
    worth: float


class Appraisal(Struct):
    """A hand's value, kept goal by goal, so that a card more or less is quick to judge."""

    hand: Ref[Hand]
    policy: Ref[CompiledPolicy]
    unseen: Span[Int8]
    value: float
    is_boxed: bool  # a card is then tried in the layers, and not in the hand
    layers: Layers
    unseen_layers: Layers
    missing: int  # with the card that is being tried, as are the next two
    stale: int  # the set of terms that it may have changed
    fresh: Annotated[Span[Term], MAX_PHASES]
    terms: Annotated[Span[Term], MAX_PHASES]


@kernel
def has_terms(hand: Hand) -> bool:
    return hand.goal_count > 1 and not needs_solver(hand)


@kernel
def _chance_of(appraisal: Appraisal, missing: int, outs: int) -> float:
    return appraisal.policy.chances[missing * _OUTS + outs]


@kernel
def _weigh(appraisal: Appraisal, term: Term, goal: int, horizon: int) -> None:
    prospect, hand = term.prospect, appraisal.hand
    if appraisal.is_boxed:
        look_through_boxes(prospect, hand.tables.goals[goal], appraisal.layers)
        term.outs = count_in(appraisal.unseen_layers, prospect.helping)
    else:
        look_toward(prospect, hand, goal, horizon)
        term.outs = count_among(appraisal.unseen, prospect.helping)
    term.worth = appraisal.policy.stakes[goal] * _chance_of(appraisal, prospect.missing, term.outs)


@kernel
def term_now(appraisal: Appraisal, index: int) -> Term:
    return appraisal.fresh[index] if appraisal.stale >> index & 1 else appraisal.terms[index]


@kernel
def counts(appraisal: Appraisal, term: Term) -> bool:
    return term.prospect.missing <= appraisal.missing + _HORIZON


@kernel
def _value(appraisal: Appraisal) -> float:
    hand, total = appraisal.hand, 0.0
    if needs_solver(hand):  # its outs would take a search each
        return overlay(ValueWeights, appraisal.policy.numbers).decay ** hand.missing
    if hand.goal_count == 1:
        outs = count_among(appraisal.unseen, helpful(hand, _ALL_CARDS))
        return _chance_of(appraisal, hand.missing, outs)
    for index in range(hand.goal_count):
        term = term_now(appraisal, index)
        total += term.worth * counts(appraisal, term)
    return total


@kernel
def appraise(appraisal: Appraisal, hand: Hand, unseen: Span[Int8], policy: CompiledPolicy) -> float:
    appraisal.hand, appraisal.unseen, appraisal.policy = hand, unseen, policy
    appraisal.missing, appraisal.stale = hand.missing, 0
    appraisal.is_boxed = hand.tables.has_boxes and has_terms(hand)
    if appraisal.is_boxed:
        lay_layers(appraisal.layers, hand.count)
        lay_layers(appraisal.unseen_layers, unseen)
    for index in range(hand.goal_count * has_terms(hand)):
        # One past the horizon, which the loss of a card may move.
        _weigh(appraisal, appraisal.terms[index], hand.goals[index], hand.missing + _HORIZON + 1)
    appraisal.value = _value(appraisal)
    return appraisal.value


@kernel
def stale_after(appraisal: Appraisal, card: int, change: int) -> int:
    """The set of terms that one card more, or with -1 one less, might change."""
    hand, stale = appraisal.hand, 0
    for index in range(hand.goal_count * has_terms(hand)):
        prospect, goal = appraisal.terms[index].prospect, hand.goals[index]
        if change > 0:
            stale |= has_room_for(hand, goal, card) << index
        elif appraisal.is_boxed:
            stale |= (prospect.resting >> card & 1) << index
        else:
            stale |= rests_on(prospect, hand, goal, card) << index
    return stale if has_terms(hand) else _ALL_TERMS


@outlined
def try_card(appraisal: Appraisal, card: int, change: int, stale: int) -> None:
    """Until `take_back`, the appraisal is of the hand with that change."""
    hand, appraisal.stale = appraisal.hand, stale
    if appraisal.is_boxed:
        change_layers(appraisal.layers, hand, card, change)
    else:
        add_card(hand, card) if change > 0 else remove_card(hand, card)
    for index in each(stale & (1 << hand.goal_count * has_terms(hand)) - 1):
        _weigh(appraisal, appraisal.fresh[index], hand.goals[index], hand.missing + _HORIZON)
    missing = MAX_DEALT if appraisal.is_boxed else hand.missing
    for index in range(hand.goal_count * appraisal.is_boxed):
        missing = min(missing, term_now(appraisal, index).prospect.missing)
    appraisal.missing = missing


@kernel
def take_back(appraisal: Appraisal, card: int, change: int) -> None:
    hand = appraisal.hand
    if appraisal.is_boxed:
        change_layers(appraisal.layers, hand, card, change)
    else:
        remove_card(hand, card) if change > 0 else add_card(hand, card)
    appraisal.missing, appraisal.stale = hand.missing, 0


@kernel
def _value_after(appraisal: Appraisal, card: int, change: int) -> float:
    stale = stale_after(appraisal, card, change)
    if not stale:
        return appraisal.value
    try_card(appraisal, card, change, stale)
    after = _value(appraisal)
    take_back(appraisal, card, change)
    return after


@kernel
def value_with(appraisal: Appraisal, card: int) -> float:
    return _value_after(appraisal, card, 1)


@kernel
def value_kept(appraisal: Appraisal, card: int) -> float:
    """The share of its value that the hand keeps without a card."""
    hand = appraisal.hand
    if hand.on_fast_path and hand.goal_count == 1 and hand.missing > 0 and card != hand.wild:
        best, use = hand.trackers[0].best, fast_use(hand, card)
        if not any_way(best & use):
            return 1.0
        if any_way(best & ~use):
            outs = count_among(appraisal.unseen, fast_wanted(hand, best & ~use))
            return _chance_of(appraisal, hand.missing, outs) / appraisal.value
    return _value_after(appraisal, card, -1) / appraisal.value
