"""Count how each phase, phase card or row fares in rounds, from a kernel or from a saved run."""

import numpy as np

from analysis.stats.sample import Sample, count
from analysis.stats.sums import Sums
from analysis.storage.columns import columns_of
from analysis.storage.parts import column_of
from simcore.play.families import family_of
from simcore.play.family import Columns
from simcore.play.simulator import Job, Played
from simcore.rules.model import Rules

HORIZON = 20  # turns on a curve
WILD_LEVELS = 4  # 0, 1, 2, and 3 or more


def count_rounds(rules: Rules, rounds: Columns, games_a_deal: int) -> Sums:
    rows, goal, made = family_of(rules).attempts(rounds)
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
