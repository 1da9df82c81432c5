"""Turn a phase's conditions into the tables of its `Ledger`."""

import functools

import numpy as np

from simcore.cards import COLORS, HIGHEST_NUMBER
from simcore.jit.ways import DIGITS, WAYS_PER_SET
from simcore.melds.conditions import conditions_of, count_conditions, counted, holdings
from simcore.melds.goal_tables import MAX_LINES, Lane, Ledger
from simcore.melds.picks import count_picks, layouts_of, list_picks
from simcore.rules.goals import Goal
from simcore.rules.options import MeldRules, options_of

_FEW_BLOCKS = 6


@functools.lru_cache(maxsize=256)
def compile_ledger(goal: Goal, rules: MeldRules, copies: int, most_held: int) -> Ledger | None:
    """None where a hand has no room for it, or a count could outgrow its tally."""
    choices = options_of(goal, rules)
    blocks = -(-count_picks(goal, choices) // WAYS_PER_SET)
    if goal.is_row or blocks * count_conditions(choices) > MAX_LINES:
        return None
    # The last way fills up the last block.
    picks = list_picks(goal, choices).take(np.arange(blocks * WAYS_PER_SET), axis=0, mode="clip")
    conditions = conditions_of(choices, picks)
    if most_held >> DIGITS and any(condition.is_wide for condition in conditions):
        return None
    demands = np.array([condition.demands for condition in conditions])
    uses, row_of = list[np.ndarray](), []
    for number in range(HIGHEST_NUMBER):
        rows, places = _uses(demands[:, :, number], copies)
        row_of.append(sum(map(len, uses)) + places)
        uses.append(rows.reshape(len(rows), len(conditions), blocks, -1).swapaxes(1, 2))
    by_row, starts = np.concatenate(uses), 1 << len(conditions) * np.arange(blocks)
    lanes = Lane.array(len(by_row) * blocks * len(conditions))
    lanes["ways"] = by_row.reshape(lanes["ways"].shape)
    return Ledger(
        blocks=blocks,
        conditions=len(conditions),
        lines=blocks * len(conditions),
        starts=starts.sum(),
        always=starts.sum() * (blocks <= _FEW_BLOCKS),
        skips=goal.cards_in("skip"),
        weights=len(COLORS) * (copies + 1) ** np.arange(len(COLORS) + 1),
        needs=[condition.need for condition in conditions],
        counts_wilds=[condition.counts_wilds for condition in conditions],
        row_of=np.concatenate(row_of).astype(np.int32),
        uses=lanes,
        touched=by_row.any(axis=(2, 3)) @ starts,
        layouts=layouts_of(picks),
    )


def _uses(demands: np.ndarray, copies: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct effects of one more card of a number, and which each holding and colour has."""
    distinct, demand_of = np.unique(demands, return_inverse=True)
    held = holdings(copies)
    with_one_more = (held[:, None] + np.eye(len(COLORS), dtype=int)).reshape(-1, len(COLORS))
    gains = counted(distinct, with_one_more) > counted(distinct, held).repeat(len(COLORS), axis=0)
    rows, places = np.unique(gains, axis=0, return_inverse=True)
    by_way = rows[:, demand_of.reshape(demands.shape)]
    return np.packbits(by_way, axis=-1, bitorder="little"), places.ravel()
