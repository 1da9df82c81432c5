"""What a hand is worth: its goals' points against their distance and their live outs."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from simcore.engine.seat import CompiledPolicy
from simcore.jit import Int8, Ref, Span, Struct, count_among, kernel, overlay, scratch
from simcore.jit.ways import any_way
from simcore.limits import MAX_PHASES
from simcore.melds.fast_path import fast_use, fast_wanted
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.prospects import Prospect, has_room_for, look_toward, rests_on
from simcore.melds.queries import helpful
from simcore.melds.updates import add_card, remove_card

# Every exchange of cards must gain something, so that no chain of them can come round again.
LEAST_GAIN = 1e-6

_ALL_CARDS = (1 << 54) - 1
_ALL_TERMS = -1
_HORIZON = 2  # goals that are this much further than the nearest still count


class ValueWeights(Struct):
    """The first numbers of every expert."""

    decay: float  # the share of its value that a goal keeps for each further card missing
    half_outs: float  # the outs at which the next card is half as good as in hand
    ambition: float  # the power to which a goal's points are raised


def stakes_of(points: Iterable[int], ambition: float) -> np.ndarray:
    return np.array([float(max(worth, 1)) ** ambition for worth in points])


class Term(Struct):
    prospect: Prospect
    outs: int
    worth: float
    counts: bool  # it is within the horizon


class Appraisal(Struct):
    """A hand's value, kept goal by goal, so that the loss of a card is quick to judge."""

    hand: Ref[Hand]
    policy: Ref[CompiledPolicy]
    unseen: Span[Int8]
    value: float
    terms: Annotated[Span[Term], MAX_PHASES]


@kernel
def _chance_of(appraisal: Appraisal, missing: int, outs: int) -> float:
    weights = overlay(ValueWeights, appraisal.policy.numbers)
    chance = (outs + 0.5) / (outs + 0.5 + abs(weights.half_outs))
    for _ in range(missing - 1):
        chance *= weights.decay
    return chance if missing else 1.0 / weights.decay


@kernel
def _weigh(appraisal: Appraisal, term: Term, goal: int, horizon: int) -> None:
    prospect = term.prospect
    look_toward(prospect, appraisal.hand, goal, horizon)
    if prospect.missing <= horizon:
        term.outs = count_among(appraisal.unseen, prospect.helping)
        term.worth = appraisal.policy.stakes[goal] * _chance_of(
            appraisal, prospect.missing, term.outs
        )


@kernel
def term_now(appraisal: Appraisal, index: int, stale: int, fresh: Term) -> Term:
    """For the hand as it is now. The terms hold, but for the set of those that are stale."""
    term, horizon = appraisal.terms[index], appraisal.hand.missing + _HORIZON
    if stale >> index & 1:
        term = fresh
        _weigh(appraisal, term, appraisal.hand.goals[index], horizon)
    term.counts = term.prospect.missing <= horizon
    return term


@kernel
def _value(appraisal: Appraisal, stale: int) -> float:
    hand, fresh, total = appraisal.hand, scratch(Term), 0.0
    if needs_solver(hand):  # its outs would take a search each
        return overlay(ValueWeights, appraisal.policy.numbers).decay ** hand.missing
    if hand.goal_count == 1:
        outs = count_among(appraisal.unseen, helpful(hand, _ALL_CARDS))
        return _chance_of(appraisal, hand.missing, outs)
    for index in range(hand.goal_count):
        term = term_now(appraisal, index, stale, fresh)
        total += term.worth if term.counts else 0.0
    return total


@kernel
def has_terms(hand: Hand) -> bool:
    return hand.goal_count > 1 and not needs_solver(hand)


@kernel
def appraise(appraisal: Appraisal, hand: Hand, unseen: Span[Int8], policy: CompiledPolicy) -> float:
    appraisal.hand, appraisal.unseen, appraisal.policy = hand, unseen, policy
    for index in range(hand.goal_count * has_terms(hand)):
        # One past the horizon, which the loss of a card may move.
        _weigh(appraisal, appraisal.terms[index], hand.goals[index], hand.missing + _HORIZON + 1)
    appraisal.value = _value(appraisal, 0)
    return appraisal.value


@kernel
def stale_with(appraisal: Appraisal, card: int) -> int:
    """The set of terms that one more card might change."""
    hand, stale = appraisal.hand, 0
    for index in range(hand.goal_count * has_terms(hand)):
        stale |= has_room_for(hand, hand.goals[index], card) << index
    return stale if has_terms(hand) else _ALL_TERMS


@kernel
def stale_without(appraisal: Appraisal, card: int) -> int:
    hand, stale = appraisal.hand, 0
    for index in range(hand.goal_count * has_terms(hand)):
        stale |= rests_on(appraisal.terms[index].prospect, hand, hand.goals[index], card) << index
    return stale if has_terms(hand) else _ALL_TERMS


@kernel
def value_with(appraisal: Appraisal, card: int) -> float:
    stale = stale_with(appraisal, card)
    add_card(appraisal.hand, card)
    after = _value(appraisal, stale)
    remove_card(appraisal.hand, card)
    return after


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
    stale = stale_without(appraisal, card)
    if not stale:
        return 1.0
    remove_card(hand, card)
    after = _value(appraisal, stale)
    add_card(hand, card)
    return after / appraisal.value
