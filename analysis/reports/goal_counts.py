"""Count how each phase, phase card or row fares in rounds, from a kernel or from a saved run."""

from collections.abc import Mapping

import numpy as np

from analysis.stats.sample import Sample, count
from analysis.stats.sums import Sums
from analysis.storage.columns import columns_of
from analysis.storage.parts import column_of
from simcore.rules.model import Rules
from simcore.simulator import Job, Played

HORIZON = 20  # turns on a curve
WILD_LEVELS = 4  # 0, 1, 2, and 3 or more

Columns = Mapping[str, np.ndarray]


def _attempts(rules: Rules, rounds: Columns) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each goal open to a seat in a round: the row, the goal, and whether it was made."""
    rows, made = np.arange(len(rounds["phase"])), np.where(rounds["laid"], rounds["phase"] - 1, -1)
    if rules.is_mahjong:
        sizes = np.array([len(board.rows) for board in rules.boards])
        board = rounds["board"] - 1
        rows, place = np.nonzero(np.arange(sizes.max()) < sizes[board, None])
        return rows, (np.cumsum(sizes) - sizes)[board[rows]] + place, place == made[rows]
    if rules.is_quickplay:
        rows, goal = np.tile(rows, 3), np.concatenate([rounds[f"shown_{n}"] for n in (1, 2, 3)]) - 1
    elif rules.any_order:
        is_open = ~_made_before(rounds, made, len(rules.phases))
        is_open[:, -1] |= rounds["tiebreak"]
        rows, goal = np.nonzero(is_open)
    else:
        goal = rounds["phase"] - 1
    return rows, goal, goal == made[rows]


def _made_before(rounds: Columns, made: np.ndarray, phases: int) -> np.ndarray:
    _, player = np.unique(rounds["game"] * 8 + rounds["seat"], return_inverse=True)
    made_in = np.full((player.max() + 1, phases), np.iinfo(np.int16).max, np.int16)
    regular = (made >= 0) & ~rounds["tiebreak"]
    made_in[player[regular], made[regular]] = rounds["round"][regular]
    return made_in[player] < rounds["round"][:, None]


def count_rounds(rules: Rules, rounds: Columns, games_a_deal: int) -> Sums:
    rows, goal, made = _attempts(rules, rounds)
    deal, goals = rounds["game"][rows] // games_a_deal, (goal, len(rules.goals))
    waited = np.where(rounds["laid"], rounds["turns_to_lay"], rounds["turns"])[rows]
    by_wilds = count(
        deal, goals, (np.minimum(rounds["wilds_dealt"][rows], WILD_LEVELS - 1), WILD_LEVELS)
    )
    by_time = count(deal, goals, (np.minimum(waited, HORIZON + 1), HORIZON + 2))
    return {
        "tried": by_wilds(),
        "made": by_wilds(made),
        "points": by_wilds(rounds["points"][rows]),
        "out": by_wilds(rounds["out"][rows] & made),
        "waited": by_wilds(waited),
        "ended_at": by_time(),
        "made_at": by_time(made),
    }


def count_goals(job: Job, played: Played) -> Sums:
    rounds = {name: column_of(played.rounds, name) for name in columns_of("rounds", job.rules)}
    return count_rounds(job.rules, rounds, len(job.seatings))


def made_by_turn(ended_at: Sample, made_at: Sample) -> Sample:
    """The Kaplan-Meier chance to have laid by each turn, were rounds never cut short."""
    at_risk = ended_at.apply(lambda ended: np.cumsum(ended[..., ::-1], axis=-1)[..., ::-1])
    return (made_at / at_risk).apply(
        lambda hazard: 1 - np.cumprod(1 - np.nan_to_num(hazard), axis=-1)
    )
