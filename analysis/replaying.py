"""`replay`: one game, move by move, from a seed or a saved run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.narration import narrate
from analysis.runs import manifest as manifests
from analysis.runs.parts import arrow_table
from analysis.runs.playing import Folder
from analysis.runs.reading import Run, as_frame, open_run
from analysis.runs.settings import Count
from analysis.simulation import table_job
from analysis.tabular import Table
from simcore.errors import InputError
from simcore.limits import MAX_GAMES
from simcore.policies.spec import PolicySource, read_policy
from simcore.rules.loading import RulesSource
from simcore.rules.model import Rules
from simcore.rules.printing import caveat
from simcore.simulator import Job, Seating, Simulator
from simcore.text.counts import read_count

_TABLES = ("players", "rounds", "events")


@dataclass(frozen=True)
class Replay:
    """One game's rows of the tables of a run."""

    rules: Rules = field(repr=False)
    seed: int
    game: int
    players: pd.DataFrame = field(repr=False)
    rounds: pd.DataFrame = field(repr=False)
    events: pd.DataFrame = field(repr=False)

    def as_dict(self) -> dict[str, Any]:
        data = {"rules": self.rules.name, "seed": self.seed, "game": self.game}
        return data | {name: getattr(self, name).to_dict("records") for name in _TABLES}

    def _blocks(self) -> list[str | Table]:
        blocks: list[str | Table] = [f"{self.rules.name}: game {self.game} of seed {self.seed}"]
        for number, events in self.events.groupby("round"):
            blocks.append(narrate(self.rules, events, self.rounds[self.rounds["round"] == number]))
        ending = self.players.drop(columns="game").round(3).to_dict("records")
        return [*blocks, Table(ending), caveat(self.rules)]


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
        return _played_again(
            table_job(rules or "phase10", policy or "greedy", players, seed, "events"), number
        )
    if any(option is not None for option in (seed, rules, policy, players)):
        raise InputError(
            "A saved run has its own seed, rules and policies. Leave those options out."
        )
    saved = open_run(run)
    if number >= saved.games:
        raise InputError(
            f"That run has {saved.games:,} games, numbered from 0, so no game {number}."
        )
    if "events" not in saved.tables:
        return _played_again(_job_of(saved), number)
    return Replay(
        saved.rules, saved.seed, number, *(saved.rows_of_game(t, number) for t in _TABLES)
    )


def _job_of(run: Run) -> Job:
    manifest, rules = run.manifest, run.rules
    policies = tuple(read_policy(policy["policy"], rules) for policy in manifest["policies"])
    seatings = tuple(Seating(tuple(s["policies"]), s["rotation"]) for s in manifest["seatings"])
    job = Job(rules, policies, seatings, run.seed, "events")
    now = manifests.new_manifest(job, manifest["command"], manifest["record"], run.games)
    if differing := manifests.differences(manifest, now):
        raise InputError(
            f"That run has no events, and its games cannot be played again: {differing[0]}. "
            "Use the version and the policy files that made it."
        )
    return job


def _played_again(job: Job, game: int) -> Replay:
    deal = game // len(job.seatings)
    played = next(Simulator(job).play(range(deal, deal + 1)))
    rows = {name: getattr(played, name) for name in _TABLES}
    frames = [
        as_frame(arrow_table(job, name, found[found["game"] == game]))
        for name, found in rows.items()
    ]
    return Replay(job.rules, job.seed, game, *frames)
