"""The settings that the arms of an experiment share, and the running of them."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.experiments.par import Par
from analysis.runs.chunks import Counter
from analysis.runs.runner import Progress, Runner
from analysis.runs.settings import read_games
from analysis.stats.endings import Endings
from analysis.stats.estimate import Estimate
from analysis.stats.sample import Sample
from simcore.play.policies import read_policy, variant
from simcore.play.simulator import Job, Seating
from simcore.policies.spec import PolicySource, PolicySpec
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_seed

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

    def variant(self, options: str) -> PolicySpec:
        return variant(self.policy, options, self.rules)

    def play(
        self,
        counter: Counter,
        deals: float,
        rules: Rules | None = None,
        policies: Sequence[PolicySpec] = (),
        seatings: Sequence[Seating] = (),
    ) -> Samples:
        """By default with its own policy in every seat."""
        count, seatings = math.ceil(deals), tuple(seatings) or (Seating((0,) * self.players),)
        job = Job(
            rules or self.rules, tuple(policies) or (self.policy,), seatings, self.seed, "rounds"
        )
        sums, endings = self.runner.total(job, count, counter)
        self.endings.append(endings)
        return {name: Sample.of_buckets(counters, count) for name, counters in sums.items()}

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
