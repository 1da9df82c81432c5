"""The settings that the arms of an experiment share, and the running of them."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.experiments.par import Par
from analysis.runs.cautions import flaws_of
from analysis.runs.chunks import Counter
from analysis.runs.runner import Progress, Runner
from analysis.runs.settings import read_games
from analysis.stats.endings import Endings, warnings_of
from analysis.stats.estimate import Estimate
from analysis.stats.sample import Sample
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import PolicySource, PolicySpec, canonical, read_policy, variant
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_seed
from simcore.simulation.simulator import Job, Seating

DEFAULT_GAMES = 120_000
Samples = dict[str, Sample]


@dataclass(frozen=True)
class Experiment:
    rules: Rules
    players: int
    policy: PolicySpec
    games: int
    seed: int
    runner: Runner
    endings: list[Endings] = field(default_factory=list)  # of each job so far
    _played: dict[Any, tuple[Samples, Endings]] = field(default_factory=dict)

    _flaws: list[str] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        """About all that it has played, at any table."""
        return [*warnings_of(*self.endings), *dict.fromkeys(self._flaws), *self.runner.warnings]

    def variant(self, options: str) -> PolicySpec:
        return variant(self.policy, options, self.rules)

    def at_table(
        self, players: int, policy: PolicySource, rules: Rules | None = None
    ) -> "Experiment":
        rules = rules or self.rules
        return replace(self, rules=rules, players=players, policy=read_policy(policy, rules))

    def scaled(self, factor: float) -> "Experiment":
        return replace(self, games=math.ceil(self.games * factor))

    def offers(self, policy: str) -> bool:
        return catalog_of(self.rules).offers(policy.partition(":")[0])

    @property
    def table_in_words(self) -> str:
        return f"{self.players} {self.policy.label} players"

    def play(
        self,
        counter: Counter,
        deals: float,
        rules: Rules | None = None,
        policies: Sequence[PolicySpec] = (),
        seatings: Sequence[Seating] = (),
        record: str = "rounds",
    ) -> Samples:
        """By default with its own policy in every seat. The same games are played only once."""
        count, rules = math.ceil(deals), rules or self.rules
        seated = tuple(canonical(policy, rules) for policy in policies or [self.policy])
        job = Job(
            rules, seated, tuple(seatings) or (Seating((0,) * self.players),), self.seed, record
        )
        if (job, count, counter) not in self._played:
            sums, endings = self.runner.total(job, count, counter)
            samples = {name: Sample.of_buckets(counters, count) for name, counters in sums.items()}
            self._played[job, count, counter] = samples, endings
        samples, endings = self._played[job, count, counter]
        self.endings.append(endings)
        self._flaws.extend(flaws_of(self.rules, self.players, seated, endings))
        return samples

    def par(self, field: PolicySpec) -> Estimate:
        """For the experiment just played against this field."""
        seatings = (Seating((0,) * self.players),)
        par = Par(self.runner, Job(self.rules, (field,), seatings, self.seed))
        par.measure(math.ceil(self.games / self.players), self.endings[-1].unfinished > 0)
        return par.estimate()


@contextlib.contextmanager
def open_experiment(
    *,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    policy: PolicySource = "greedy",
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Iterator[Experiment]:
    rules = load_rules(rules)
    settings = (
        rules.read_players(players),
        read_policy(policy, rules),
        read_games(games),
        read_seed(seed),
    )
    with Runner(threads, scheduler, progress) as runner:
        yield Experiment(rules, *settings, runner)
