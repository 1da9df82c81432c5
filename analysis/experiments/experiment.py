"""The settings that the arms of an experiment share, and the running of them."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.experiments.par import Par
from analysis.experiments.setup import Setup, Terms
from analysis.runs.chunks import Counter
from analysis.runs.runner import EachRows, Progress, Runner
from analysis.runs.settings import read_games, rotations_of, seat_policies
from analysis.runs.warnings import table_warnings
from analysis.stats.endings import Endings, warnings_of
from analysis.stats.estimate import Estimate
from analysis.stats.statistic import BUCKETS, Statistic
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import PolicySource, PolicySpec, canonical, variant
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_seed
from simcore.simulation.simulator import Job, Seating

DEFAULT_GAMES = 120_000
_NEW_GAME = Scoreboard()
DealSums = dict[str, Statistic]


@dataclass(frozen=True)
class Experiment(Setup):
    games: int
    seed: int
    runner: Runner
    endings: list[Endings] = field(default_factory=list)  # of each job so far
    _played: dict[Any, tuple[DealSums, Endings]] = field(default_factory=dict)
    _table_warnings: list[str] = field(default_factory=list)

    @property
    def setup(self) -> Setup:
        """What a result may keep."""
        return Setup(self.rules, self.policies, self.terms)

    @property
    def warnings(self) -> list[str]:
        """About all that it has played, at any table."""
        return [
            *warnings_of(*self.endings),
            *dict.fromkeys(self._table_warnings),
            *self.runner.warnings,
        ]

    def variant(self, options: str) -> PolicySpec:
        return variant(self.policy, options, self.rules)

    def at_table(self, players: int, policy: PolicySource | Sequence[PolicySource]) -> "Experiment":
        return replace(self, policies=seat_policies(policy, self.rules, players))

    def on_the_side(self, rules: Rules, games: int) -> "Experiment":
        """One of many tries, whose games are neither kept nor warned of."""
        return Experiment(rules, self.policies, self.terms, games, self.seed, self.runner)

    def scaled(self, factor: float) -> "Experiment":
        return replace(self, games=math.ceil(self.games * factor))

    def offers(self, policy: str) -> bool:
        return catalog_of(self.rules).offers(policy.partition(":")[0])

    def play(
        self,
        counter: Counter,
        deals: float,
        rules: Rules | None = None,
        policies: Sequence[PolicySpec] = (),
        seatings: Sequence[Seating] = (),
        record: str = "rounds",
        start: Scoreboard = _NEW_GAME,
    ) -> DealSums:
        """By default at its own table, for so many games. The same games are played only once."""
        count, rules = math.ceil(deals), rules or self.rules
        if not policies and (self.is_mixed or rules.head_starts):
            policies, seatings = self.policies, rotations_of(range(self.players))
            # With as many buckets as at an even table, the two can be paired.
            count = max(math.ceil(deals / self.players), min(count, BUCKETS))
            if deals == self.games and count * self.players >= deals + self.players:
                self._table_warnings.append(
                    f"Where the players differ, {count * self.players:,} games were played: each "
                    "deal once with each player first."
                )
        seated = tuple(canonical(policy, rules) for policy in policies or [self.policy])
        seatings = tuple(seatings) or (Seating((0,) * self.players),)
        return self.play_job(Job(rules, seated, seatings, self.seed, record, start), counter, count)

    def play_job(
        self, job: Job, counter: Counter, count: int, each_rows: EachRows | None = None
    ) -> DealSums:
        """For so many deals."""
        if (job, count, counter) not in self._played:
            sums, endings = self.runner.total(job, count, counter, each_rows)
            samples = {
                name: Statistic.of_buckets(counters, count) for name, counters in sums.items()
            }
            self._played[job, count, counter] = samples, endings
        samples, endings = self._played[job, count, counter]
        self.endings.append(endings)
        self._table_warnings.extend(table_warnings(self.rules, self.players, job.policies, endings))
        return samples

    def par(self, field: PolicySpec) -> Estimate:
        """For the experiment just played against this field."""
        seatings = (Seating((0,) * self.players),)
        par = Par(self.runner, Job(self.rules, (field,), seatings, self.seed))
        par.measure(math.ceil(self.games / self.players), self.endings[-1].unfinished > 0)
        return par.estimate()


@contextlib.contextmanager
def open_table(
    *,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    policy: PolicySource | Sequence[PolicySource] = "greedy",
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
    stuck_after: Count = Terms.stuck_after,
    seconds_per_turn: Count = Terms.seconds_per_turn,
    seconds_per_round: Count = Terms.seconds_per_round,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Iterator[Experiment]:
    """An experiment at any table: mixed, or with a handicap."""
    rules, terms = load_rules(rules), Terms.read(stuck_after, seconds_per_turn, seconds_per_round)
    settings = seat_policies(policy, rules, players), terms, read_games(games), read_seed(seed)
    with Runner(threads, scheduler, progress) as runner:
        yield Experiment(rules, *settings, runner)


@contextlib.contextmanager
def open_experiment(**settings: Any) -> Iterator[Experiment]:
    """One that sets players, cards or strategies against each other, so all else must be equal."""
    with open_table(**settings) as experiment:
        if experiment.is_mixed:
            raise InputError(
                "This is measured among players who play alike, so name one policy. A mixed "
                "table goes with variants, report game, balance and design."
            )
        if experiment.rules.head_starts:
            experiment._table_warnings.append(
                "The handicap is set aside here: all begin on phase 1."
            )
        yield replace(experiment, rules=experiment.rules.level)
