"""`replay`: one game, move by move, from a seed or a saved run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.coaching.narration import narrate
from analysis.commands.simulate import table_job
from analysis.display.result import Blocks, Result
from analysis.display.table import ResultTable
from analysis.runs.runner import Runner
from analysis.storage import manifest as manifests
from analysis.storage.columns import layout_of
from analysis.storage.disk import Folder
from analysis.storage.frames import frame_of
from analysis.storage.run import Run, open_run
from simcore.catalog.spec import PolicySource, read_policy
from simcore.catalog.weights_warnings import weights_warnings
from simcore.errors import InputError
from simcore.limits import MAX_GAMES
from simcore.rules.caveats import caveat, title_of
from simcore.rules.loader import RulesSource
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count, read_count
from simcore.simulation.simulator import Job, Seating

_TABLES = ("players", "rounds", "events")


@dataclass(frozen=True, repr=False)
class Replay(Result):
    """One game's rows of the tables of a run."""

    rules: Rules
    seed: int
    game: int
    players: pd.DataFrame
    rounds: pd.DataFrame
    events: pd.DataFrame
    warnings: list[str] = field(default_factory=list)

    _json_keys = "rules seed game changes warnings **tables"

    @property
    def _tables(self) -> dict[str, Any]:
        return {name: getattr(self, name).to_dict("records") for name in _TABLES}

    def _blocks(self) -> Blocks:
        blocks: Blocks = [f"{title_of(self.rules)}: game {self.game} of seed {self.seed}"]
        blocks += self.warnings
        for number, events in self.events.groupby("round"):
            seats = self.rounds[self.rounds["round"] == number]
            rows = (list(table.itertuples()) for table in (events, seats))
            blocks.append(narrate(self.rules, *rows))
        ending = self.players.drop(columns="game").round(3).to_dict("records")
        if not self.players["win"].any():
            blocks.append("The game is unfinished: nobody won.")
        return [*blocks, ResultTable(ending), caveat(self.rules)]


def replay(
    game: Count = 0,
    *,
    run: Folder | None = None,
    seed: Count | None = None,
    rules: RulesSource | None = None,
    policy: PolicySource | Sequence[PolicySource] | None = None,
    players: Count | None = None,
) -> Replay:
    """Game number `game` of a saved run, or of `simulate` with the same seed and options."""
    number = read_count(game, "game", MAX_GAMES - 1, 0)
    if run is None:
        job = table_job(rules or "phase10", policy or "greedy", players, seed, "events")
        played = _played_again(job, number)
        warnings = weights_warnings(job.policies, job.rules, job.players)
        return Replay(
            job.rules,
            job.seed,
            number,
            played["players"],
            played["rounds"],
            played["events"],
            warnings,
        )
    if any(option is not None for option in (seed, rules, policy, players)):
        raise InputError(
            "A saved run has its own seed, rules and policies. Leave those options out."
        )
    saved = open_run(run)
    saved.require_game(number)
    tables = {
        name: saved.rows_of_game(name, number) for name in saved.tables if name != "decisions"
    }
    if "events" not in tables:
        rows, tables = tables, _played_again(job_of(saved, "events"), number)
        _require_same_game(rows, tables)
    return Replay(saved.rules, saved.seed, number, *(tables[name] for name in _TABLES))


def job_of(run: Run, lacking: str) -> Job:
    """To play its games again, for want of a table."""
    manifest, rules = run.manifest, run.rules
    policies = tuple(read_policy(policy["policy"], rules) for policy in manifest["policies"])
    seatings = tuple(Seating(tuple(s["policies"]), s["rotation"]) for s in manifest["seatings"])
    job = Job(rules, policies, seatings, run.seed, "events")
    now = manifests.new_manifest(job, manifest["command"], manifest["record"], run.games)
    if differing := manifests.differences(manifest, now):
        raise InputError(
            f"That run has no {lacking}, and its games cannot be played again: {differing[0]}. "
            "Use the version and the policy files that made it."
        )
    return job


def _played_again(job: Job, game: int) -> dict[str, pd.DataFrame]:
    deal = game // len(job.seatings)
    with Runner(1, None, None) as runner:
        runner.prepare(job)
        (chunk,) = runner.chunks(job, range(deal, deal + 1), tables=layout_of("events", job.rules))
    tables = {name: frame_of([part]) for name, part in chunk.parts.items()}
    return {
        name: rows[rows["game"] == game].reset_index(drop=True) for name, rows in tables.items()
    }


def _require_same_game(saved: dict[str, pd.DataFrame], played: dict[str, pd.DataFrame]) -> None:
    for name, rows in saved.items():
        if rows.to_numpy().tolist() != played[name][rows.columns].to_numpy().tolist():
            raise InputError(
                f"That run has no events, and playing the game again gives other rows in '{name}' "
                "than the saved ones. A policy that remembers earlier games, or draws random "
                "numbers of its own, does that. Save the run with --record events."
            )
