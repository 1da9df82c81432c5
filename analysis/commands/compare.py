"""`compare`: each policy against a table of the field, on the same deals, in every seat."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.display.result import Result
from analysis.experiments.arms import Arm, paired_job
from analysis.experiments.comparison import Comparison, Evidence, count_sets
from analysis.experiments.par import Par
from analysis.runs.runner import Progress, Runner
from analysis.runs.series import Interrupted, Series, earlier_run, read_record
from analysis.runs.settings import read_games, read_policies
from analysis.storage.disk import Folder
from simcore.catalog.spec import PolicySource, read_policy
from simcore.errors import InputError, quoted
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_amount, read_seed
from simcore.simulation.simulator import Job

DEFAULT_GAMES = 100_000
DEFAULT_SEQUENTIAL_GAMES = 10_000_000
_FIRST_LOOK = 200  # deals
_LOOK_GROWTH = 1.25


def compare(
    policies: PolicySource | Sequence[PolicySource],
    *,
    field: PolicySource = "greedy",
    games: Count | None = None,
    precision: float | str | None = None,
    until_decided: bool = False,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    out: Folder | None = None,
    record: str | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Comparison:
    """Compare policies. `games` is for each, and is rounded up to whole sets of rotations.

    It stops early once every interval is within ± `precision` (0.005 or "0.5%"), or with
    `until_decided` once every difference is clear of zero.
    """
    rules, earlier, margin = load_rules(rules), earlier_run(out), _read_precision(precision)
    sequential, record = bool(margin or until_decided), read_record(record, out, earlier)
    specs, seats = read_policies(policies, rules), rules.read_players(players)
    if games is None:
        default = DEFAULT_SEQUENTIAL_GAMES if sequential else DEFAULT_GAMES
        games = earlier.get("progress", {}).get("games_wanted", 0) // len(specs) or default
    deals = math.ceil(read_games(games) / seats)
    seed = read_seed(earlier.get("seed") if seed is None else seed)
    record = None if out is None else record
    job = paired_job(
        rules, list(map(Arm, specs)), read_policy(field, rules), seats, seed, record or "games"
    )
    with Runner(threads, scheduler, progress) as runner:
        with Series(runner, job, count_sets, record).begun("compare", deals, out) as playing:
            par = Par(runner, job)
            try:
                return _play_looks(playing, par, deals, margin, until_decided)
            except KeyboardInterrupt:
                if not playing.deals:
                    raise Interrupted(None) from None
                par.stop_measuring()
                so_far = Evidence(job, playing.deals, playing.sums, par, sequential)
                raise Interrupted(so_far.comparison("interrupted")) from None


@dataclass(frozen=True, repr=False)
class Confirmed(Result):
    """A policy that was tuned or trained, with the fresh games that judged it."""

    policy: str
    seed: int
    confirmation: Comparison

    @property
    def _rules(self) -> Rules:
        return self.confirmation.rules

    @property
    def _warnings(self) -> list[str]:
        return self.confirmation.warnings


def confirmed(job: Job, deals: int, runner: Runner) -> Evidence:
    """A comparison of a fixed size, for something that was tuned or trained on other deals."""
    sums, _ = runner.total(job, deals, count_sets)
    return Evidence(job, deals, sums, Par(runner, job), sequential=False)


def _looks(deals: int) -> Iterator[int]:
    """Fixed in advance, so that where a comparison stops depends on its seed alone."""
    look = _FIRST_LOOK
    while look < deals:
        yield look
        look = int(look * _LOOK_GROWTH)
    yield deals


def _play_looks(
    playing: Series, par: Par, deals: int, margin: float, until_decided: bool
) -> Comparison:
    sequential, policies = bool(margin or until_decided), range(len(playing.job.policies) - 1)
    for look in _looks(deals) if sequential else [deals]:
        if look < playing.deals:
            continue
        playing.play_until(look)
        evidence = Evidence(playing.job, look, playing.sums, par, sequential)
        if until_decided and all(lead.sign or not lead.margin for lead in evidence.leads):
            return evidence.comparison("decided")
        intervals = [*evidence.leads, *map(evidence.win_share, policies)]
        if margin and all(interval.margin <= margin for interval in intervals):
            return evidence.comparison("precision")
    return evidence.comparison("games")


def _read_precision(precision: float | str | None) -> float:
    if precision is None:
        return 0.0
    text, margin = str(precision).strip(), read_amount(precision, "The precision", math.inf)
    if not 0 < margin <= 0.2:
        raise InputError(
            f"The precision is a share of at most 0.2, such as 0.005 or 0.5%, not {quoted(text)}."
        )
    return margin
