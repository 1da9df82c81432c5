"""The table with which a phase is followed by Hall's conditions."""

import functools

import numpy as np

from simcore.cards import COLORS, HIGHEST_NUMBER
from simcore.jit.layout_sets import DIGITS, LAYOUTS_A_SET
from simcore.limits import MAX_OPTION_BITS
from simcore.melds.goal_tables import BY_SOLVER, CompiledGoal, HallTable
from simcore.melds.tables.conditions import cards_counted, conditions_of, count_conditions, holdings
from simcore.melds.tables.picks import (
    Hands,
    Options,
    as_blocks,
    count_picks,
    layouts_of,
    ordered_picks,
    packed_sets,
)
from simcore.rules.goals import Goal
from simcore.rules.options import MeldRules, options_of

_FEW_BLOCKS = 6


def counts_for(goal: Goal, options: Options) -> int:
    """At most: one for each block of layouts and each condition."""
    return -(-count_picks(goal, options) // LAYOUTS_A_SET) * count_conditions(options)


def add_hall(entry: CompiledGoal, goal: Goal, rules: MeldRules, hands: Hands | None) -> bool:
    if goal.is_row or entry.is_vast or not hands:
        return False
    if not (hall := _table_of(goal, entry.number, rules, hands.copies, hands.cards)):
        return False
    entry.method, entry.hall, entry.counts = BY_SOLVER, hall, hall.counts
    return True


@functools.lru_cache(maxsize=256)
def _table_of(
    goal: Goal, goal_number: int, rules: MeldRules, copies: int, most_held: int
) -> HallTable | None:
    """None where a count could outgrow its tally."""
    options = options_of(goal, rules)
    listed = ordered_picks(goal, options)
    blocks = -(-len(listed) // LAYOUTS_A_SET)
    places = np.arange(blocks * LAYOUTS_A_SET)
    conditions = conditions_of(options, listed.take(places, axis=0, mode="clip"))
    if most_held >> DIGITS and any(condition.is_wide for condition in conditions):
        return None
    demands = np.array([condition.demands for condition in conditions])
    uses, row_of = list[np.ndarray](), []
    for number in range(HIGHEST_NUMBER):
        rows, row_by_holding = _uses(demands[:, :, number], copies)
        row_of.append(sum(map(len, uses)) + row_by_holding)
        uses.append(rows.reshape(len(rows), len(conditions), blocks, -1).swapaxes(1, 2))
    row_of.append(np.full(2, sum(map(len, uses))))  # a wild and a skip count toward nothing
    uses.append(np.zeros_like(uses[0][:1]))
    by_row, starts = np.concatenate(uses), 1 << len(conditions) * np.arange(blocks)
    return HallTable(
        conditions=len(conditions),
        counts=blocks * len(conditions),
        starts=starts.sum(),
        always=starts.sum() * (blocks <= _FEW_BLOCKS),
        weights=len(COLORS) * (copies + 1) ** np.arange(len(COLORS) + 1),
        needs=[condition.need for condition in conditions],
        takes_wilds=[condition.counts_wilds for condition in conditions],
        row_of=np.concatenate(row_of).astype(np.int32),
        uses=as_blocks(by_row),
        touched=by_row.any(axis=(2, 3)) @ starts,
        all=as_blocks(
            np.tile(packed_sets(places < len(listed)).reshape(blocks, -1), len(conditions))
        ),
        layouts=goal_number << MAX_OPTION_BITS | layouts_of(listed),
    )


def _uses(demands: np.ndarray, copies: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct effects of one more card of a number, and which each holding and colour has."""
    distinct, demand_of = np.unique(demands, return_inverse=True)
    held = holdings(copies)
    with_one_more = (held[:, None] + np.eye(len(COLORS), dtype=int)).reshape(-1, len(COLORS))
    gains = cards_counted(distinct, with_one_more) > cards_counted(distinct, held).repeat(
        len(COLORS), axis=0
    )
    rows, places = np.unique(gains, axis=0, return_inverse=True)
    return packed_sets(rows[:, demand_of.reshape(demands.shape)]), places.ravel()
