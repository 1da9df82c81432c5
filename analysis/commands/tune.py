"""`tune`: search a policy's numbers with CMA-ES, and judge the result on fresh deals."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from cmaes import CMA

from analysis.commands.compare import Confirmed, confirmed
from analysis.display.result import Blocks
from analysis.display.table import ResultTable
from analysis.experiments.arms import Arm, paired_job
from analysis.experiments.experiment import Experiment
from analysis.experiments.forked import play_forked
from analysis.experiments.setup import Terms
from analysis.runs.runner import Progress, Runner
from analysis.runs.settings import fresh_seeds, read_games, read_names
from simcore.catalog.lookahead import without_search
from simcore.catalog.spec import PolicySource, PolicySpec, number_range, read_policy, variant
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_GENERATIONS
from simcore.prose import counted
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count, read_count, read_seed
from simcore.simulation.forks import Forks

_POPULATION = 16
_FIRST_STEP = 0.4  # of each number's own size
_SMALLEST_SCALE = 0.01
_CONFIRMING_FACTOR = 20


@dataclass(frozen=True, repr=False)
class Tuning(Confirmed):
    """`policy` is the better of the start and the search's result, by the confirming games."""

    start: str
    generations: int

    _json_keys = "policy start seed generations confirmation changes warnings"

    def _blocks(self) -> Blocks:
        found = self.confirmation._results.rows[0]["policy"]

        def shortened(block: str | ResultTable) -> str | ResultTable:
            if isinstance(block, str):
                return block
            rows = [r | {"policy": "tuned"} if r["policy"] == found else r for r in block.rows]
            return replace(block, rows=rows)

        return [
            f"Tuned {self.start} for {counted(self.generations, 'generation')} from seed "
            f"{self.seed}, and then judged it on fresh deals.",
            *map(shortened, self.confirmation._blocks()),
            f"The policy that won more of those games:\n{self.policy}",
        ]


def tune(
    policy: PolicySource = "expert",
    *,
    field: PolicySource = "greedy",
    games: Count = 4_000,
    generations: Count = 30,
    only: Sequence[str] = (),
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Tuning:
    """Raise a policy's win share against the field, moving its numbers or `only` some.

    Each generation plays `games` for each of 16 candidates, all on the same new deals, and
    rates each as `explain` does, against the best guess so far. Whole games judge the result. Of
    a user's policy its own numbers are moved, and not those of its base.
    """
    rules = load_rules(rules)
    start, rival = read_policy(policy, rules), read_policy(field, rules)
    seats, seed, names = rules.read_players(players), read_seed(seed), _names_to_tune(start, only)
    deals = math.ceil(read_games(games) / seats)
    rounds = read_count(generations, "generations", MAX_GENERATIONS)
    search_seed, confirming_seed, *seeds = fresh_seeds(seed, rounds + 2)

    def candidate(point: np.ndarray) -> PolicySpec:
        options = [f"{name}={_moved(start, name, point[at]):.3g}" for at, name in enumerate(names)]
        return variant(start, ",".join(options), rules)

    # CMA-ES needs two dimensions, so a lone number gets an idle partner.
    search = CMA(
        np.zeros(max(len(names), 2)),
        _FIRST_STEP,
        population_size=_POPULATION,
        seed=search_seed % 2**32,
    )
    with Runner(threads, scheduler, progress) as runner:
        for generation_seed in seeds:
            points = [search.ask() for _ in range(_POPULATION)]
            table = Experiment(
                rules, (rival,) * seats, Terms(), deals * seats, generation_seed, runner
            )
            forks = Forks(
                without_search(candidate(search.mean), rules), has_facts=False, fitted_to=start
            )
            leads = [
                play_forked(table, candidate(point), forks).all.worth.value for point in points
            ]
            search.tell([(point, -lead) for point, lead in zip(points, leads, strict=True)])
        tuned, deals = candidate(search.mean), deals * _CONFIRMING_FACTOR
        job = paired_job(rules, [Arm(tuned), Arm(start)], rival, seats, confirming_seed)
        evidence = confirmed(job, deals, runner)
    best = tuned if evidence.lead(0, 1).value > 0 else start
    return Tuning(best.label, seed, evidence.comparison("games"), start.label, rounds)


def _moved(policy: PolicySpec, name: str, step: float) -> float:
    """A number, after a step that is measured in its own size."""
    if name in (own := dict(policy.own_numbers)):
        return own[name] + step * (abs(own[name]) or 1)
    number = dict(policy.numbers)[name]
    return float(np.clip(number + step * max(abs(number), _SMALLEST_SCALE), *number_range(name)))


def _names_to_tune(policy: PolicySpec, only: Sequence[str]) -> list[str]:
    own = list(dict(policy.own_numbers))
    if not (known := list(dict.fromkeys([*own, *policy.numbers_read]))):
        raise InputError(
            f"{quoted(policy.label)} has no numbers to tune. Tune expert, or a variant of it, or "
            'give your policy some, as in numbers={"patience": 12}.'
        )
    if policy.plugin and not (own or only):
        logging.getLogger("meldlab").warning(
            f"{quoted(policy.label)} has no numbers of its own, so those of its base are tuned."
        )
    names = read_names(only)
    for name in set(names) - set(known):
        raise InputError(f"There is no number {quoted(name)}. {suggestion(name, known)}")
    return names or own or known
