"""Count how each phase, phase card or row fares in rounds, from a kernel or from a saved run."""

import math
from dataclasses import replace

import numpy as np

from analysis.experiments.experiment import DealSums, Experiment
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums
from analysis.storage.columns import columns_of
from analysis.storage.parts import column_of
from simcore.columns.columns import Rounds, columns_in
from simcore.rules.isolation import level_tables
from simcore.rules.model import Rules
from simcore.simulation.simulator import Job, Played

HORIZON = 40  # turns on a curve
WILD_LEVELS = 4  # 0, 1, 2, and 3 or more


def count_rounds(rules: Rules, rounds: Rounds, games_a_deal: int) -> Sums:
    rows, goal, made = columns_in(rules).attempts(rounds)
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


def play_level(experiment: Experiment) -> DealSums:
    """Everybody on the same goal, for each goal in turn."""
    tables, goals = level_tables(experiment.rules), len(experiment.rules.goals)
    if len(tables) < goals or goals == 1:
        return experiment.play(count_goals, experiment.games * min(10 / goals, 1), tables[0])
    each = [experiment.play(count_goals, experiment.games / goals, table) for table in tables]

    def by_row(name: str) -> Statistic:
        over_boards = [samples[name].values.sum(axis=1) for samples in each]
        return replace(each[0][name], values=np.stack(over_boards, axis=1))

    return {name: by_row(name) for name in each[0]}


def turns_a_lay(samples: DealSums) -> Statistic:
    """The measure of difficulty: all the turns spent on a goal, for each time that it was made."""
    return samples["waited"].sum() / samples["made"].sum()


def made_share(samples: DealSums) -> Statistic:
    return samples["made"].sum() / samples["tried"].sum()


def goal_yields(rules: Rules, real: DealSums) -> Statistic:
    """The points that each goal pays, for each round in which it is open to a player."""
    return made_share(real) * np.array([goal.points for goal in rules.goals])


def board_yields(rules: Rules, real: DealSums) -> Statistic:
    firsts = [first for _, first in columns_in(rules).holdings]
    return (real["points"].sum() / real["tried"].sum())[firsts]


def made_by_turn(ended_at: Statistic, made_at: Statistic) -> Statistic:
    """The Kaplan-Meier chance to have laid by each turn, were rounds never cut short."""
    at_risk = ended_at.apply(lambda ended: np.cumsum(ended[..., ::-1], axis=-1)[..., ::-1])
    return (made_at / at_risk).apply(
        lambda hazard: 1 - np.cumprod(1 - np.nan_to_num(hazard), axis=-1)
    )


def turn_by_which(share: float, curve: Statistic, last_turn: int) -> Estimate:
    """When one goal's curve reaches a share, and when its interval does; NaN if too late to see."""
    estimates = [curve[turn].estimate(SHARE) for turn in range(1, last_turn + 1)]
    value, low, high = (
        next((turn for turn, e in enumerate(estimates, 1) if getattr(e, end) >= share), math.nan)
        for end in ("value", "high", "low")
    )
    return Estimate(value, low, high)
