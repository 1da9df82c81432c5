"""The measures of a rule set. docs/designing.md defines each."""

import math
from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.arms import win_share
from analysis.experiments.experiment import Experiment, Samples
from analysis.experiments.game_counts import ANY_TIE, STUCK_AFTER, TURN_BINS, count_measures
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from analysis.stats.sample import Sample
from simcore.engine.log import whole_win

_GAMES_A_DEAL = 4  # for `skill`, at any size of table, so that all tables share their deals


@dataclass(frozen=True)
class Measure:
    sample: Sample
    unit: str = ""
    among: int = 1  # the figures that it is the largest of
    per: float | None = None  # it is a share, over this
    own: Estimate | None = None  # a better interval than its sample gives

    @property
    def estimate(self) -> Estimate:
        estimate = self.own or self.sample.estimate(self.unit, self.among)
        if self.per is not None:
            return Estimate(
                estimate.value / self.per, estimate.low / self.per, estimate.high / self.per
            )
        return replace(estimate, low=max(estimate.low, 0.0))

    def change_from(self, other: "Measure") -> Estimate:
        change = self.sample / (self.per or 1) - other.sample / (other.per or 1)
        unit = GAIN if self.unit and self.per is None else CHANGE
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
        "turns_90": Measure(
            TURN_BINS.quantile_sample(sums["by_turns"], 0.9),
            own=TURN_BINS.quantile(sums["by_turns"], 0.9),
        ),
        "stuck": Measure(stuck if experiment.rules.is_race else stuck.undefined(), SHARE),
        "leader_wins": Measure(leaders, SHARE),
        "seat_spread": Measure(seats[best] - seats[worst], GAIN, math.comb(experiment.players, 2)),
        "skill": skill_of(experiment, "expert")
        if experiment.offers("expert")
        else Measure(games.undefined()),
    }


def seat_wins(experiment: Experiment, sums: Samples) -> Sample:
    return sums["seat_wins"] / sums["games"][None] / whole_win(experiment.players)


def skill_of(experiment: Experiment, policy: str) -> Measure:
    """Its win share against greedy, over par."""
    share, par = win_share(experiment.scaled(experiment.players / _GAMES_A_DEAL), policy, "greedy")
    return Measure(share, SHARE, per=par or math.nan)


def estimates_of(measures: Measures) -> dict[str, Estimate]:
    return {name: measure.estimate for name, measure in measures.items()}


def changes_between(first: Measures, other: Measures) -> dict[str, Estimate]:
    return {name: measure.change_from(first[name]) for name, measure in other.items()}
