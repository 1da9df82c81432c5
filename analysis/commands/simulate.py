"""`simulate`: play games, sum them up, and save them if asked."""

from collections.abc import Sequence
from typing import Any

from analysis.experiments.summary import Summary, count_moments, summarize
from analysis.runs.runner import Progress, Runner
from analysis.runs.series import Interrupted, Series, earlier_run, read_record
from analysis.runs.settings import read_games, seat_policies
from analysis.storage.disk import Folder
from simcore.catalog.spec import PolicySource
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count, read_seed
from simcore.simulation.simulator import Job, Seating

DEFAULT_GAMES = 100_000


def simulate(
    games: Count | None = None,
    *,
    rules: RulesSource = "phase10",
    policy: PolicySource | Sequence[PolicySource] = "greedy",
    players: Count | None = None,
    seed: Count | None = None,
    out: Folder | None = None,
    record: str | None = None,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Summary:
    """Play games, with one policy in every seat or with one for each.

    `record` is the finest table to keep: "games", "rounds", "events" or "decisions". The tables go
    to the folder `out`, whose run is resumed or extended if it has one, or else into `tables`.
    """
    earlier = earlier_run(out)
    wanted = earlier.get("progress", {}).get("games_wanted", DEFAULT_GAMES)
    count = read_games(wanted if games is None else games)
    record = read_record(record, out, earlier)
    seed = earlier.get("seed") if seed is None else seed
    job = table_job(rules, policy, players, seed, record or "games")
    with Runner(threads, scheduler, progress) as runner:
        with Series(runner, job, count_moments, record).begun("simulate", count, out) as playing:
            try:
                playing.play_until(count)
            except KeyboardInterrupt:
                raise Interrupted(summarize(playing) if playing.deals else None) from None
    return summarize(playing)


def table_job(
    rules: RulesSource,
    policy: PolicySource | Sequence[PolicySource],
    players: Count | None,
    seed: Count | None,
    record: str = "games",
) -> Job:
    """The job in which the same policies sit in the same seats in every game."""
    rules = load_rules(rules)
    policies = seat_policies(policy, rules, players)
    return Job(rules, policies, (Seating(tuple(range(len(policies)))),), read_seed(seed), record)
