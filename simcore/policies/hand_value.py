"""What a hand is worth: its goals' points against their distance and their live outs."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import numpy as np

from simcore.engine.view import BaseView
from simcore.jit import Int8, Ref, Span, Struct, count_among, each, kernel, outlined, overlay
from simcore.limits import MAX_DEALT, MAX_PHASES
from simcore.melds.hand import Hand
from simcore.melds.prospects import (
    goals_changed_by,
    look_after,
    missing_for,
    outs_for,
    outs_without,
)

# Every exchange of cards must gain something, so that no chain of them can come round again.
LEAST_GAIN = 1e-6
_OUTS = 256  # more than `count_among` gives
_USUAL_OUTS = 20  # of a vast goal, whose own are not counted
_HORIZON = 2  # goals that are this much further than the nearest still count


class ValueNumbers(Struct):
    """The first numbers of every expert."""

    decay: float  # the share of its value that a goal keeps for each further card missing
    half_outs: float  # the outs at which the next card is half as good as in hand
    ambition: float  # the power to which a goal's points are raised


class Valuation(Struct):
    """What expert's strategies read. Those that build on them extend it."""

    numbers: Annotated[Span[float], 24]
    stakes: Span[float]  # how much it cares for each goal
    chances: Span[float]  # how near a goal is, by the cards missing and then by the outs


def valuation_fields(numbers: Mapping[str, float], points: Iterable[int]) -> dict[str, Any]:
    decay, outs = numbers["decay"], np.arange(_OUTS) + 0.5
    chances = np.full((MAX_DEALT + 1, _OUTS), decay)
    chances[0], chances[1] = 1 / decay, outs / (outs + abs(numbers["half_outs"]))
    chances[1:] = chances[1:].cumprod(axis=0)
    stakes = np.array([float(max(value, 1)) ** numbers["ambition"] for value in points])
    return {"numbers": list(numbers.values()), "stakes": stakes, "chances": chances.ravel()}


@kernel
def valuation_of(view: BaseView) -> Valuation:
    return overlay(Valuation, view.own)


class Term(Struct):
    """One goal's part in the value."""

    missing: int
    helping: int  # the set of cards that would lower that
    outs: int  # how many of those are unseen
    value: float


class Appraisal(Struct):
    """A hand's value, kept goal by goal, so that a card more or less is quick to judge."""

    hand: Ref[Hand]
    valuation: Ref[Valuation]
    unseen: Span[Int8]
    value: float
    missing: int  # with the card that is being tried, as are the next two
    stale: int  # the set of terms that it may have changed
    terms: Annotated[Span[Term], 2 * MAX_PHASES]  # for each goal: as it is, and with that card


@kernel
def _weigh(appraisal: Appraisal, term: Term, index: int, missing: int, helping: int) -> None:
    valuation, goal = appraisal.valuation, appraisal.hand.goals[index]
    is_vast = appraisal.hand.is_vast and appraisal.hand.tables.goals[goal].is_vast
    term.outs = _USUAL_OUTS if is_vast else count_among(appraisal.unseen, helping)
    term.missing, term.helping = missing, helping
    term.value = valuation.stakes[goal] * valuation.chances[missing * _OUTS + term.outs]


@kernel
def term_now(appraisal: Appraisal, index: int) -> Term:
    return appraisal.terms[2 * index + (appraisal.stale >> index & 1)]


@kernel
def is_in_sight(appraisal: Appraisal, term: Term) -> bool:
    return term.missing <= appraisal.missing + _HORIZON


@kernel
def _value(appraisal: Appraisal) -> float:
    total = 0.0
    for index in range(appraisal.hand.goal_count):
        term = term_now(appraisal, index)
        total += term.value * is_in_sight(appraisal, term)
    return total


@kernel
def appraise_in_line(
    appraisal: Appraisal, hand: Hand, unseen: Span[Int8], valuation: Valuation
) -> float:
    appraisal.hand, appraisal.unseen, appraisal.valuation = hand, unseen, valuation
    appraisal.missing, appraisal.stale = hand.missing, 0
    for index in range(hand.goal_count):
        missing = missing_for(hand, index)
        is_near = missing <= hand.missing + _HORIZON + 1  # the loss of a card may move the horizon
        _weigh(
            appraisal,
            appraisal.terms[2 * index],
            index,
            missing,
            outs_for(hand, index) if is_near else 0,
        )
    appraisal.value = _value(appraisal)
    return appraisal.value


@outlined
def appraise(appraisal: Appraisal, hand: Hand, unseen: Span[Int8], valuation: Valuation) -> float:
    """One copy for all but the hottest caller."""
    return appraise_in_line(appraisal, hand, unseen, valuation)


@outlined
def try_card(appraisal: Appraisal, card: int, change: int) -> bool:
    """Appraise one card more, or with -1 one less, and leave the hand. False if nothing changes."""
    hand, fewest = appraisal.hand, MAX_DEALT
    appraisal.stale = goals_changed_by(hand, card, change, hand.missing + _HORIZON + 1)
    for index in each(appraisal.stale):
        missing, helping = look_after(hand, index, card, change)
        _weigh(appraisal, appraisal.terms[2 * index + 1], index, missing, helping)
    for index in range(hand.goal_count):
        fewest = min(fewest, term_now(appraisal, index).missing)
    appraisal.missing = fewest
    return appraisal.stale != 0


@kernel
def value_with(appraisal: Appraisal, card: int) -> float:
    return _value(appraisal) if try_card(appraisal, card, 1) else appraisal.value


@kernel
def value_kept(appraisal: Appraisal, card: int) -> float:
    """The share of its value that the hand keeps without a card."""
    return _value(appraisal) / appraisal.value if try_card(appraisal, card, -1) else 1.0


@kernel
def value_kept_spare(appraisal: Appraisal, card: int) -> float:
    """The same, quickly, where the hand has one goal and can spare this natural."""
    term, chances = appraisal.terms[0], appraisal.valuation.chances
    helping = outs_without(appraisal.hand, card, term.helping)
    if helping == term.helping:
        return 1.0
    first = term.missing * _OUTS
    return chances[first + count_among(appraisal.unseen, helping)] / chances[first + term.outs]


@kernel
def nearest_outs(appraisal: Appraisal) -> int:
    """The cards that would bring the hand nearer, with the card that is being tried."""
    helping = 0
    for index in range(appraisal.hand.goal_count):
        term = term_now(appraisal, index)
        helping |= term.helping if term.missing == appraisal.missing else 0
    return helping


@kernel
def forget_try(appraisal: Appraisal) -> None:
    appraisal.missing, appraisal.stale = appraisal.hand.missing, 0
