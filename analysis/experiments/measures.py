"""The measures of a rule set. docs/designing.md defines each."""

import math
from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.arms import win_share
from analysis.experiments.experiment import Experiment, Samples
from analysis.experiments.game_counts import ANY_TIE, STUCK_AFTER, TURN_BINS, count_measures
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from analysis.stats.sample import Sample
from simcore.engine.records import whole_win
from simcore.play.families import family_of

_GAMES_A_DEAL = 4  # for `skill`, at any size of table, so that all tables share their deals


@dataclass(frozen=True)
class Measure:
    sample: Sample
    unit: str = ""
    among: int = 1  # the figures that it is the largest of

    @property
    def estimate(self) -> Estimate:
        estimate = self.sample.estimate(self.unit, self.among)
        return replace(estimate, low=max(estimate.low, 0.0))

    def change_from(self, other: "Measure") -> Estimate:
        change, unit = self.sample - other.sample, GAIN if self.unit else CHANGE
        return change.estimate(unit, max(self.among, other.among))


Measures = dict[str, Measure]


def measures_of(experiment: Experiment, sums: Samples | None = None) -> Measures:
    """From the sums of `count_measures`, which are played if they are not given."""
    sums = sums or experiment.play(count_measures, experiment.games)
    games = sums["games"]
    stuck = sums["by_failures"][STUCK_AFTER:].sum() / games
    leaders = sums["leaders_wins"] / games / (ANY_TIE * whole_win(experiment.players))
    seats = seat_wins(experiment, sums)
    best, worst = int(np.argmax(seats.values[0])), int(np.argmin(seats.values[0]))
    return {
        "rounds": Measure(sums["rounds"] / games),
        "turns": Measure(sums["turns"] / games),
        "turns_90": Measure(TURN_BINS.quantile(sums["by_turns"], 0.9)),
        "stuck": Measure(
            stuck if family_of(experiment.rules).is_race else stuck.undefined(), SHARE
        ),
        "leader_wins": Measure(leaders, SHARE),
        "seat_spread": Measure(seats[best] - seats[worst], GAIN, math.comb(experiment.players, 2)),
        "skill": Measure(_skill(experiment) if experiment.offers("expert") else games.undefined()),
    }


def seat_wins(experiment: Experiment, sums: Samples) -> Sample:
    return sums["seat_wins"] / sums["games"][None] / whole_win(experiment.players)


def against_greedy(experiment: Experiment, policy: str) -> tuple[Sample, float]:
    return win_share(experiment, policy, "greedy", experiment.games / _GAMES_A_DEAL)


def _skill(experiment: Experiment) -> Sample:
    share, par = against_greedy(experiment, "expert")
    return share / par if par else share.undefined()


def estimates_of(measures: Measures) -> dict[str, Estimate]:
    return {name: measure.estimate for name, measure in measures.items()}


def changes_between(first: Measures, other: Measures) -> dict[str, Estimate]:
    return {name: measure.change_from(first[name]) for name, measure in other.items()}
