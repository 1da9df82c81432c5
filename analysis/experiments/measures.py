"""The measures of a rule set. docs/designing.md defines each."""

import math
from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.arms import win_share
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.game_counts import ANY_TIE, TURN_BINS, count_measures
from analysis.stats.estimate import CHANGE, GAIN, SHARE, Estimate
from analysis.stats.statistic import Statistic
from simcore.engine.log import whole_win
from simcore.prose import counted

_GAMES_A_DEAL = 4  # for `skill`, at any size of table, so that all tables share their deals


@dataclass(frozen=True)
class Measure:
    sample: Statistic
    unit: str = ""
    among: int = 1  # the figures that it is the largest of
    per: float | None = None  # it is a share, over this
    own: Estimate | None = None  # a better interval than its sample gives
    why_none: str = ""

    def unless(self, reason: str) -> "Measure":
        """Null, if there is a reason."""
        return Measure(self.sample.undefined(), self.unit, why_none=reason) if reason else self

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
NAMES = (
    *("minutes", "rounds", "turns", "turns_90", "failed", "stuck"),
    *("leader_wins", "seat_spread", "skill"),
)


def measures_of(experiment: Experiment, sums: DealSums | None = None) -> Measures:
    """From the sums of `count_measures`, which are played if they are not given."""
    sums, has_expert = sums or table_sums(experiment), experiment.offers("expert")
    skill = skill_of(experiment, "expert") if has_expert else Measure(sums["games"].undefined())
    return measures_in(experiment, sums) | {"skill": skill}


def table_sums(experiment: Experiment) -> DealSums:
    return experiment.play(count_measures, experiment.games)


def measures_in(experiment: Experiment, sums: DealSums) -> Measures:
    """All but skill, which takes other games."""
    games, terms, players = sums["games"], experiment.terms, experiment.players
    seconds = sums["turns"] * terms.seconds_per_turn + sums["rounds"] * terms.seconds_per_round
    leaders = sums["leaders_wins"] / games / (ANY_TIE * whole_win(players))
    is_one_round = _most_end_within(sums, 1)
    seats = seat_wins(experiment, sums)
    best, worst = int(np.argmax(seats.values[0])), int(np.argmin(seats.values[0]))
    return {
        "minutes": Measure(seconds / games / 60),
        "rounds": Measure(sums["rounds"] / games),
        "turns": Measure(sums["turns"] / games),
        "turns_90": Measure(
            TURN_BINS.quantile_sample(sums["by_turns"], 0.9),
            own=TURN_BINS.quantile(sums["by_turns"], 0.9),
        ),
        "failed": _failed(experiment, sums, sums["player_lays"].sum() / players),
        "stuck": _stuck(experiment, sums, sums["by_failures"]),
        "leader_wins": Measure(leaders, SHARE).unless(
            "most games have one round, so whoever leads has won" * is_one_round
        ),
        "seat_spread": Measure(seats[best] - seats[worst], GAIN, math.comb(players, 2)),
    }


def players_in(experiment: Experiment, sums: DealSums) -> list[Measures]:
    """Each player's own. Where all are alike, each has those of the average seat."""

    def of_player(name: str, player: int) -> Statistic:
        if experiment.is_uneven:
            return sums[name][player]
        return sums[name].apply(lambda seats: seats.mean(axis=1))

    whole = whole_win(experiment.players)
    return [
        {
            "win_share": Measure(of_player("player_wins", n) / sums["games"] / whole, SHARE),
            "failed": _failed(experiment, sums, of_player("player_lays", n)),
            "stuck": _stuck(experiment, sums, of_player("player_runs", n)),
        }
        for n in range(experiment.players)
    ]


def _failed(experiment: Experiment, sums: DealSums, lays: Statistic) -> Measure:
    rounds = sums["scored_rounds"]
    reason = "this game has no phases" * (not experiment.rules.phases)
    return Measure((rounds - lays) / rounds, SHARE).unless(reason)


def _stuck(experiment: Experiment, sums: DealSums, runs: Statistic) -> Measure:
    """Rules that leave no room for so many failures would meet any goal, and help nobody."""
    rules, least = experiment.rules, experiment.terms.stuck_after
    reasons = {
        "nobody stays on a phase in this game": not rules.is_race,
        f"players move on after {counted(rules.move_on_after, 'failure')}, so {least} can occur "
        "only on the last phase": 0 < rules.move_on_after < least,
        f"most games have fewer than {least} rounds": _most_end_within(sums, least - 1),
    }
    reason = next((reason for reason, holds in reasons.items() if holds), "")
    return Measure(runs[least:].sum() / sums["games"], SHARE).unless(reason)


def _most_end_within(sums: DealSums, rounds: int) -> bool:
    return sums["by_rounds"][: rounds + 1].sum().value > sums["games"].value / 2


def reasons_for_nulls(measures: Measures) -> dict[str, str]:
    return {name: measure.why_none for name, measure in measures.items() if measure.why_none}


def seat_wins(experiment: Experiment, sums: DealSums) -> Statistic:
    return sums["seat_wins"] / sums["games"][None] / whole_win(experiment.players)


def skill_of(experiment: Experiment, policy: str) -> Measure:
    """Its win share against greedy, over par."""
    share, par = win_share(experiment.scaled(experiment.players / _GAMES_A_DEAL), policy, "greedy")
    return Measure(share, SHARE, per=par or math.nan)


def estimates_of(measures: Measures) -> dict[str, Estimate]:
    return {name: measure.estimate for name, measure in measures.items()}


def changes_between(first: Measures, other: Measures) -> dict[str, Estimate]:
    return {name: measure.change_from(first[name]) for name, measure in other.items()}
