"""The settings that a report's experiments share, and the running of them."""

import contextlib
import math
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.experiments.par import Par
from analysis.reports.model import Report, Section
from analysis.runs.chunks import Counter
from analysis.runs.runner import Progress, Runner
from analysis.runs.settings import Count, read_games, read_players, read_seed
from analysis.stats.endings import Endings, warnings_of
from analysis.stats.estimate import Estimate
from analysis.stats.sample import BUCKETS, Sample
from simcore.policies.spec import PolicySource, PolicySpec, read_policy, variant
from simcore.rules.loading import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.printing import caveat, rule_options
from simcore.simulator import Job, Seating

DEFAULT_GAMES = 120_000
Samples = dict[str, Sample]

INTERVALS = (
    f"Brackets and bars are 95% intervals, by a jackknife over up to {BUCKETS} buckets of deals. "
    "A percentage point is written pp. A difference is called significant when its own interval "
    "is clear of zero. Where a sentence picks the best of several, its interval is widened for "
    "that (Bonferroni)."
)


@dataclass(frozen=True)
class Lab:
    rules: Rules
    players: int
    policy: PolicySpec
    games: int
    seed: int
    runner: Runner
    endings: list[Endings] = field(default_factory=list)  # of each experiment so far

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
        """By default with the lab's policy in every seat."""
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

    def report(
        self, name: str, title: str, answer: list[str], sections: list[Section], method: list[str]
    ) -> Report:
        options = [
            *rule_options(self.rules),
            "--players",
            self.players,
            "--policy",
            self.policy.label,
        ]
        words = ["meldlab", "report", name, *options, "--games", self.games, "--seed", self.seed]
        setting = (
            f"{self.players} players, all playing {self.policy.label} unless a table "
            "says otherwise."
        )
        method = [setting, *method, INTERVALS] * bool(sections) + [caveat(self.rules)]
        command, warnings = shlex.join(map(str, words)), warnings_of(*self.endings)
        return Report.about(
            self.rules, name, title, answer, warnings, method, self.seed, command, sections
        )


@contextlib.contextmanager
def open_lab(
    *,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    policy: PolicySource = "greedy",
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Iterator[Lab]:
    rules = load_rules(rules)
    settings = (
        read_players(players, rules),
        read_policy(policy, rules),
        read_games(games),
        read_seed(seed),
    )
    with Runner(threads, scheduler, progress) as runner:
        yield Lab(rules, *settings, runner)
