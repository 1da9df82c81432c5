"""Features of a hand against its goals, as it is and after a move."""

import math
from typing import Annotated

from simcore.cards import WILD
from simcore.chance.standings import squashed
from simcore.jit import Float32, Int8, Span, Struct, count_among, kernel, outlined, scratch
from simcore.melds.hand import Hand
from simcore.melds.prospects import count_nearest, is_idle, outs_for
from simcore.melds.updates import add_card, remove_card
from simcore.policies.hand_value import (
    Appraisal,
    Term,
    Valuation,
    appraise,
    is_in_sight,
    nearest_outs,
    term_now,
    try_card,
)

_VIEWS = 4  # ways to weigh points against distance, from the hasty to the patient
_NO_VALUE = 1e-9


class Prospects(Struct):
    missing: int
    outs: int
    helping: int
    layouts: int  # those that are just so far away; these four are for a hand with one phase
    next_layouts: int
    next_outs: int
    points: int  # of the richest among the nearest goals
    richer_points: int  # and of the richest that is one card further
    richer_outs: int
    values: Annotated[Span[float], _VIEWS]


class Outlook(Struct):
    """Weights files name these fields."""

    missing: Float32
    one_away: Float32
    two_away: Float32
    outs: Float32
    ways: Float32  # layouts, by the name that weights files have for them
    next_ways: Float32
    next_outs: Float32
    points: Float32
    richer_points: Float32
    richer_outs: Float32
    values: Annotated[Span[Float32], _VIEWS]


@kernel
def _add_goal(found: Prospects, term: Term, points: int, scale: float) -> None:
    further = term.missing - found.missing
    if further == 0:
        found.points = max(found.points, points)
    elif further == 1 and points > found.richer_points:
        found.richer_points, found.richer_outs = points, term.outs
    chance = (term.outs + 0.5) / (term.outs + 40) if term.missing else 4.0
    slow, quick, value = chance, chance, max(points, 1) * scale
    for _ in range(term.missing - 1):
        slow, quick = slow * 0.4, quick * 0.12
    found.values[0] += quick
    found.values[1] += quick * value * value
    found.values[2] += slow * value
    found.values[3] += term.value


@kernel
def _counts_layouts(hand: Hand) -> bool:
    return hand.goal_count == 1 and hand.wild == WILD


@kernel
def open_outlook(
    appraisal: Appraisal, hand: Hand, unseen: Span[Int8], valuation: Valuation
) -> None:
    """Where layouts are counted, the hand's value is not asked for."""
    if _counts_layouts(hand):
        appraisal.hand, appraisal.unseen = hand, unseen
    else:
        appraise(appraisal, hand, unseen, valuation)


@outlined
def find_prospects(found: Prospects, appraisal: Appraisal, scale: float, known: int = -1) -> None:
    """Of the hand as it is now, whose helpful cards may be known.

    `scale` makes a usual goal's points about 1.
    """
    hand, unseen = appraisal.hand, appraisal.unseen
    found.layouts = found.next_layouts = found.next_outs = 0
    found.points = found.richer_points = found.richer_outs = 0
    for view in range(_VIEWS):
        found.values[view] = _NO_VALUE
    if _counts_layouts(hand):
        helping = found.helping = outs_for(hand, 0) if known < 0 else known
        found.missing, found.outs = hand.missing, count_among(unseen, helping)
        if hand.missing:
            found.layouts, found.next_layouts = count_nearest(hand, 0)
            found.next_outs = count_among(unseen, outs_for(hand, 0, 1) & ~helping)
        return
    found.missing, found.outs = appraisal.missing, count_among(unseen, nearest_outs(appraisal))
    for index in range(hand.goal_count if hand.goal_count > 1 else 0):
        term = term_now(appraisal, index)
        if is_in_sight(appraisal, term):
            _add_goal(found, term, hand.tables.goals[hand.goals[index]].points, scale)


@kernel
def _weighs_goals(found: Prospects) -> bool:
    return found.values[0] > _NO_VALUE


@kernel
def few(count: int, half: int) -> float:
    return 2 * count / (count + half)


@kernel
def describe_prospects(outlook: Outlook, now: Prospects, scale: float) -> None:
    outlook.missing, outlook.outs = now.missing / 3, few(now.outs, 20)
    outlook.one_away, outlook.two_away = now.missing == 1, now.missing == 2
    outlook.ways, outlook.next_ways = few(now.layouts, 3), few(now.next_layouts, 10)
    outlook.next_outs, outlook.richer_outs = few(now.next_outs, 30), few(now.richer_outs, 20)
    outlook.points, outlook.richer_points = now.points * scale, now.richer_points * scale
    for view in range(_VIEWS - 1 if _weighs_goals(now) else 0):
        outlook.values[view] = math.log(now.values[view]) / 3 + 1


@kernel
def _describe_change(outlook: Outlook, now: Prospects, after: Prospects, scale: float) -> None:
    """All is zero for a move that leaves the prospects as they are."""
    outlook.missing = after.missing - now.missing
    outlook.outs = 3 * (few(after.outs, 20) - few(now.outs, 20))
    outlook.one_away = (after.missing == 1) - (now.missing == 1)
    outlook.two_away = (after.missing == 2) - (now.missing == 2)
    if now.layouts or after.layouts:
        outlook.ways = 2 * (few(after.layouts, 3) - few(now.layouts, 3))
        outlook.next_ways = 3 * (few(after.next_layouts, 10) - few(now.next_layouts, 10))
        outlook.next_outs = 2 * (few(after.next_outs, 30) - few(now.next_outs, 30))
    if _weighs_goals(now) or _weighs_goals(after):
        outlook.points = (after.points - now.points) * scale
        outlook.richer_points = (after.richer_points - now.richer_points) * scale
        outlook.richer_outs = 2 * (few(after.richer_outs, 20) - few(now.richer_outs, 20))
        for view in range(_VIEWS):
            new, old = after.values[view], now.values[view]
            outlook.values[view] = 2 * squashed(3 * ((new - old) / (new + old)))


@kernel
def describe_card(
    outlook: Outlook, now: Prospects, appraisal: Appraisal, card: int, change: int, scale: float
) -> float:
    """The change with one card more, or with -1 one less. Gives the share of its value kept."""
    after, hand = scratch(Prospects), appraisal.hand
    if _counts_layouts(hand):
        known = now.helping if change < 0 and is_idle(hand, card) else -1
        add_card(hand, card) if change > 0 else remove_card(hand, card)
        find_prospects(after, appraisal, scale, known)
        remove_card(hand, card) if change > 0 else add_card(hand, card)
    elif try_card(appraisal, card, change):
        find_prospects(after, appraisal, scale)
    else:
        return 1.0
    _describe_change(outlook, now, after, scale)
    return after.values[_VIEWS - 1] / now.values[_VIEWS - 1]
