"""Features of a hand against its goals, as it is and after a move."""

import math
from typing import Annotated

from simcore.cards import NATURALS, TILES, WILDS
from simcore.engine.standings import squashed
from simcore.jit import Float32, Span, Struct, count_among, kernel, scratch
from simcore.jit.ways import count_ways, exactly
from simcore.melds.fast_path import fast_wanted
from simcore.melds.hand import needs_solver
from simcore.melds.queries import helpful
from simcore.policies.hand_value import (
    Appraisal,
    Term,
    counts,
    has_terms,
    stale_after,
    take_back,
    term_now,
    try_card,
)

_VIEWS = 4  # ways to weigh points against distance, from the hasty to the patient
_NO_VALUE = 1e-9


class Prospects(Struct):
    missing: int
    outs: int
    ways: int  # that are just so far away; these three are for a hand on the fast path
    next_ways: int
    next_outs: int
    points: int  # of the richest among the nearest goals
    richer_points: int  # and of the richest that is one card further
    richer_outs: int
    values: Annotated[Span[float], _VIEWS]


class Outlook(Struct):
    missing: Float32
    one_away: Float32
    two_away: Float32
    outs: Float32
    ways: Float32
    next_ways: Float32
    next_outs: Float32
    points: Float32
    richer_points: Float32
    richer_outs: Float32
    values: Annotated[Span[Float32], _VIEWS]


@kernel
def _add_goal(found: Prospects, term: Term, points: int, scale: float) -> None:
    further = term.prospect.missing - found.missing
    if further == 0:
        found.points = max(found.points, points)
    elif further == 1 and points > found.richer_points:
        found.richer_points, found.richer_outs = points, term.outs
    chance = (term.outs + 0.5) / (term.outs + 40) if term.prospect.missing else 4.0
    slow, quick, worth = chance, chance, max(points, 1) * scale
    for _ in range(term.prospect.missing - 1):
        slow, quick = slow * 0.4, quick * 0.12
    found.values[0] += quick
    found.values[1] += quick * worth * worth
    found.values[2] += slow * worth
    found.values[3] += term.worth


@kernel
def find_prospects(found: Prospects, appraisal: Appraisal, scale: float) -> None:
    """Of the hand as it is now. `scale` makes a usual goal's points about 1."""
    hand, unseen, helping = appraisal.hand, appraisal.unseen, 0
    found.missing, found.ways, found.next_ways, found.next_outs = appraisal.missing, 0, 0, 0
    found.points = found.richer_points = found.richer_outs = 0
    for view in range(_VIEWS):
        found.values[view] = _NO_VALUE
    if has_terms(hand):
        for index in range(hand.goal_count):
            term = term_now(appraisal, index)
            if counts(appraisal, term):
                _add_goal(found, term, hand.tables.goals[hand.goals[index]].points, scale)
                helping |= term.prospect.helping * (term.prospect.missing == found.missing)
    elif hand.missing and not needs_solver(hand):
        helping = helpful(hand, NATURALS | TILES | WILDS)
    if hand.on_fast_path and hand.missing:
        tracker = hand.trackers[0]
        following = tracker.live & exactly(tracker.loose, hand.lacking + 1)
        found.ways, found.next_ways = count_ways(tracker.best), count_ways(following)
        found.next_outs = count_among(unseen, fast_wanted(hand, following) & ~helping)
    found.outs = count_among(unseen, helping)


@kernel
def _weighs_goals(found: Prospects) -> bool:
    return found.values[0] > _NO_VALUE


@kernel
def _few(count: int, half: int) -> float:
    return 2 * count / (count + half)


@kernel
def describe_prospects(outlook: Outlook, now: Prospects, scale: float) -> None:
    outlook.missing, outlook.outs = now.missing / 3, _few(now.outs, 20)
    outlook.one_away, outlook.two_away = now.missing == 1, now.missing == 2
    outlook.ways, outlook.next_ways = _few(now.ways, 3), _few(now.next_ways, 10)
    outlook.next_outs, outlook.richer_outs = _few(now.next_outs, 30), _few(now.richer_outs, 20)
    outlook.points, outlook.richer_points = now.points * scale, now.richer_points * scale
    for view in range(_VIEWS - 1 if _weighs_goals(now) else 0):
        outlook.values[view] = math.log(now.values[view]) / 3 + 1


@kernel
def _describe_change(outlook: Outlook, now: Prospects, after: Prospects, scale: float) -> None:
    """All is zero for a move that leaves the prospects as they are."""
    outlook.missing, outlook.outs = (
        after.missing - now.missing,
        3 * (_few(after.outs, 20) - _few(now.outs, 20)),
    )
    outlook.one_away = (after.missing == 1) - (now.missing == 1)
    outlook.two_away = (after.missing == 2) - (now.missing == 2)
    if now.ways or after.ways:
        outlook.ways = 2 * (_few(after.ways, 3) - _few(now.ways, 3))
        outlook.next_ways = 3 * (_few(after.next_ways, 10) - _few(now.next_ways, 10))
        outlook.next_outs = 2 * (_few(after.next_outs, 30) - _few(now.next_outs, 30))
    if _weighs_goals(now) or _weighs_goals(after):
        outlook.points = (after.points - now.points) * scale
        outlook.richer_points = (after.richer_points - now.richer_points) * scale
        outlook.richer_outs = 2 * (_few(after.richer_outs, 20) - _few(now.richer_outs, 20))
        for view in range(_VIEWS):
            new, old = after.values[view], now.values[view]
            outlook.values[view] = 2 * squashed(3 * ((new - old) / (new + old)))


@kernel
def describe_card(
    outlook: Outlook, now: Prospects, appraisal: Appraisal, card: int, change: int, scale: float
) -> float:
    """The change with one card more, or with -1 one less. Gives the share of its value kept."""
    after, stale = scratch(Prospects), stale_after(appraisal, card, change)
    if not (stale or appraisal.hand.on_fast_path):
        return 1.0
    try_card(appraisal, card, change, stale)
    find_prospects(after, appraisal, scale)
    take_back(appraisal, card, change)
    _describe_change(outlook, now, after, scale)
    return after.values[_VIEWS - 1] / now.values[_VIEWS - 1]
