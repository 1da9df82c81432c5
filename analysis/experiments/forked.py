"""One policy's lead over another, summed over the decisions in which they differ."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.arms import Arm, Outcome, count_arms, paired_job, play_arms
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.habits import Habit
from analysis.experiments.situations import Columns
from analysis.stats.estimate import GAIN, Estimate, Z, around
from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums
from simcore.catalog.spec import PolicySpec
from simcore.engine.view import MAX_CHOICES
from simcore.simulation.forks import WHOLE, Forks, forked_choices
from simcore.simulation.simulator import Job, Played

# The standard error of the fitted chance, as a share of any difference. docs/statistics.md has how
# well the intervals then hold.
FIT_ERROR = 0.08
_GROUP = "group "


@dataclass(frozen=True)
class ForkCounter:
    """It sums the disagreements by choice, by the values of some facts, and by habit."""

    by: tuple[str, ...] = ()
    habits: tuple[Habit, ...] = ()

    def __call__(self, job: Job, played: Played) -> Sums:
        assert job.forks
        rows = played.situations[played.situations["differs"]]
        deals, sums = rows["game"] // len(job.seatings), count_arms(job, played)

        def summed(key: np.ndarray, size: int) -> np.ndarray:
            by_key = count(deals, (key, size))
            return np.stack([by_key(), by_key(rows["difference"])], axis=-1)

        sums["choices"] = summed(rows["choice"], MAX_CHOICES)
        if self.by:
            columns = Columns(job.rules, forked_choices(job.policies[0], job.forks.other))
            values = np.stack([columns.values(rows, name) for name in self.by], axis=1)
            groups, group = np.unique(values, axis=0, return_inverse=True)
            by_group = summed(group.ravel(), len(groups))
            for place, key in enumerate(groups.tolist()):
                sums[_GROUP + " ".join(map(str, key))] = by_group[:, place]
        if self.habits:
            first = np.full(len(rows), len(self.habits))
            for place, habit in reversed(list(enumerate(self.habits))):
                first[habit.cases(rows, job.rules).shown] = place
            sums["habits"] = summed(first, len(self.habits) + 1)
        return sums


def with_fit_error(worth: Statistic, among: int = 1, size: float = 0) -> Estimate:
    """`size` is that of its parts, if they may cancel."""
    estimate = worth.estimate(GAIN, among)
    slack = Z * FIT_ERROR * max(abs(estimate.value), size)
    return (
        around(estimate.value, math.hypot(estimate.margin, slack), 1, GAIN)
        if estimate.is_defined
        else estimate
    )


@dataclass(frozen=True)
class Disagreements:
    """Of one kind."""

    _sums: Statistic  # their number, and their differences
    _games: Statistic

    @property
    def count(self) -> int:
        return round(self._sums[0].value)

    @property
    def times(self) -> Estimate:
        """In a game."""
        return (self._sums[0] / self._games).estimate()

    @property
    def worth(self) -> Statistic:
        """In a game."""
        return self._sums[1] / self._games / WHOLE

    @property
    def each(self) -> Statistic:
        return self._sums[1] / self._sums[0] / WHOLE


@dataclass(frozen=True)
class Forked:
    sums: DealSums
    outcome: Outcome  # of the first policy's whole games

    def _of(self, sums: Statistic) -> Disagreements:
        return Disagreements(sums, self.sums["games"][0, 0])

    @property
    def all(self) -> Disagreements:
        return self._of(self.sums["choices"].sum(-2))

    def of_choice(self, choice: int) -> Disagreements:
        return self._of(self.sums["choices"][choice])

    def of_habit(self, place: int) -> Disagreements:
        return self._of(self.sums["habits"][place])

    @property
    def groups(self) -> dict[tuple[int, ...], Disagreements]:
        keys = {
            tuple(map(int, key.split()[1:])): key for key in self.sums if key.startswith(_GROUP)
        }
        return {values: self._of(self.sums[keys[values]]) for values in sorted(keys)}

    @property
    def lead(self) -> Estimate:
        parts = [self.of_choice(choice).worth.value for choice in range(MAX_CHOICES)]
        return with_fit_error(self.all.worth, size=math.hypot(*parts))


def play_forked(
    experiment: Experiment,
    policy: PolicySpec,
    forks: Forks,
    counter: ForkCounter | None = None,
    each_rows: Callable[[np.ndarray], None] | None = None,
) -> Forked:
    """The policy plays alone against the experiment's own, in each seat in turn."""
    field, players = experiment.policy, experiment.players
    job = paired_job(experiment.rules, [Arm(policy)], field, players, experiment.seed)
    sums = experiment.play_job(
        replace(job, forks=forks),
        counter or ForkCounter(),
        math.ceil(experiment.games / players),
        each_rows,
    )
    return Forked(
        sums, Outcome({key: sums[key][0] for key in ("games", "wins")}, players, Arm(policy), field)
    )


def gain_in_games(experiment: Experiment, forked: Forked, other: PolicySpec) -> Estimate:
    """The same lead, from the wins of both policies on the same deals."""
    (baseline,) = play_arms(experiment, {"": Arm(other)}, record="games").values()
    return forked.outcome.gain_over(baseline)


def disagreement(lead: Estimate, gain: Estimate) -> Sequence[str]:
    """A warning, if the two ways to measure a lead differ by more than chance."""
    warning = (
        f"Whole games disagree with the playouts: they give {gain}, and the playouts {lead}. Trust "
        "the whole games, for the playouts rest on a fitted chance to win."
    )
    return [warning] if abs(lead.value - gain.value) > math.hypot(lead.margin, gain.margin) else []
