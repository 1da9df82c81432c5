"""Features of the rows that a hand values most, one by one."""

import math
from typing import Annotated

from simcore.cards import JOKERS
from simcore.chance.standings import squashed
from simcore.jit import Float32, Span, Struct, count_among, kernel, popcount, present, scratch
from simcore.limits import MAX_ROWS
from simcore.melds.hand import Hand
from simcore.policies.hand_value import Appraisal, Term, is_in_sight, term_now
from simcore.policies.learned.outlook import few

ROWS = 3
_VIEWS = 6  # for a short round and a long one: by the points, their square and the standings
_NO_VALUE = 1e-9


class Row(Struct):
    missing: Float32
    one_away: Float32
    outs: Float32
    outs_a_tile: Float32  # that it lacks
    is_short: Float32  # fewer are unseen than it lacks
    dead_kinds: Float32  # the share of the tiles that would help, and that are all gone
    takes_jokers: Float32
    points: Float32
    chance: Float32
    gain: Float32  # for the standings


class RowChange(Struct):
    missing: Float32
    outs: Float32
    chance: Float32


class Rows(Struct):
    each: Annotated[Span[Row], ROWS]
    values: Annotated[Span[Float32], _VIEWS]


class RowChanges(Struct):
    each: Annotated[Span[RowChange], ROWS]
    values: Annotated[Span[Float32], _VIEWS]


class Values(Struct):
    of: Annotated[Span[float], _VIEWS]


class Favourites(Struct):
    count: int
    places: Annotated[Span[int], ROWS]  # among the hand's goals
    values: Values
    gains: Annotated[Span[float], MAX_ROWS]  # what each row would do for the standings


@kernel
def _chance(term: Term, half_outs: float) -> float:
    """That a row is completed in time. Each tile that comes leaves fewer outs for the next."""
    chance = 1.0
    for left in range(1, term.missing + 1):
        outs = (term.outs + 0.1) * (left + 0.5) / (term.missing + 0.5)
        chance *= outs / (outs + half_outs)
    return chance


@kernel
def _weigh(values: Values, gains: Span[float], appraisal: Appraisal, scale: float) -> None:
    hand = appraisal.hand
    for view in range(_VIEWS):
        values.of[view] = _NO_VALUE
    for index in range(hand.goal_count):
        term, points = term_now(appraisal, index), hand.tables.goals[hand.goals[index]].points
        if is_in_sight(appraisal, term):
            quick, slow, worth = _chance(term, 16), _chance(term, 5), points * scale
            values.of[0] += quick * worth
            values.of[1] += slow * worth
            values.of[2] += quick * worth * worth
            values.of[3] += slow * worth * worth
            values.of[4] += quick * gains[index]
            values.of[5] += slow * gains[index]


@kernel
def _pick_favourites(favourites: Favourites, appraisal: Appraisal) -> None:
    hand, picked, favourites.count = appraisal.hand, 0, 0
    for place in range(ROWS):
        best, most = -1, 0.0
        for index in range(hand.goal_count):
            term, points = term_now(appraisal, index), hand.tables.goals[hand.goals[index]].points
            value = _chance(term, 10) * points * points * is_in_sight(appraisal, term)
            if value > most and not picked >> index & 1:
                best, most = index, value
        if best < 0:
            return
        favourites.places[place], favourites.count, picked = best, place + 1, picked | 1 << best


@kernel
def set_gains(favourites: Favourites, hand: Hand, behind: int, unit: float) -> None:
    """Late in a game, only a row that overtakes the leader counts. A leader wants any row."""
    for index in range(hand.goal_count):
        points = hand.tables.goals[hand.goals[index]].points
        gain = squashed((points - behind) * unit) - squashed(-behind * unit)
        favourites.gains[index] = gain + 0.2 * (behind < 0)


@kernel
def describe_rows(rows: Rows, favourites: Favourites, appraisal: Appraisal, scale: float) -> None:
    hand, live = appraisal.hand, present(appraisal.unseen)
    _weigh(favourites.values, favourites.gains, appraisal, scale)
    _pick_favourites(favourites, appraisal)
    for view in range(_VIEWS):
        rows.values[view] = max(math.log(favourites.values.of[view]) / 2 + 1, -3.0)
    for place in range(favourites.count):
        index, row = favourites.places[place], rows.each[place]
        term = term_now(appraisal, index)
        row.missing, row.one_away, row.outs = (
            term.missing / 3,
            term.missing == 1,
            few(term.outs, 15),
        )
        row.outs_a_tile = few(
            count_among(appraisal.unseen, term.helping & ~JOKERS), 4 * term.missing + 1
        )
        row.is_short, row.takes_jokers = term.outs < term.missing, term.helping & JOKERS != 0
        row.dead_kinds = 2 * popcount(term.helping & ~live) / max(popcount(term.helping), 1)
        row.points = hand.tables.goals[hand.goals[index]].points * scale
        row.chance, row.gain = 2 * math.sqrt(_chance(term, 10)), favourites.gains[index]


@kernel
def describe_row_changes(
    changes: RowChanges, favourites: Favourites, appraisal: Appraisal, scale: float
) -> None:
    """With the tile that the appraisal is trying."""
    if not appraisal.stale:
        return
    after = scratch(Values)
    _weigh(after, favourites.gains, appraisal, scale)
    for view in range(_VIEWS):
        new, old = after.of[view], favourites.values.of[view]
        changes.values[view] = 2 * squashed(3 * (new - old) / (new + old))
    for place in range(favourites.count):
        index, change = favourites.places[place], changes.each[place]
        now, then = appraisal.terms[2 * index], term_now(appraisal, index)
        change.missing = then.missing - now.missing
        change.outs = 2 * (few(then.outs, 15) - few(now.outs, 15))
        change.chance = 6 * (math.sqrt(_chance(then, 10)) - math.sqrt(_chance(now, 10)))
