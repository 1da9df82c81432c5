"""`explain`: where one policy's lead over another comes from."""

import logging
from dataclasses import replace as changed
from typing import Any

import numpy as np

from analysis.experiments.experiment import Experiment, open_experiment
from analysis.experiments.forked import ForkCounter, gain_in_games, play_forked
from analysis.experiments.habits import habits_in
from analysis.reports.explanation import NAME, Explanation, Study, explanation_of
from analysis.reports.files import check_room
from analysis.reports.model import repeating
from analysis.runs.runner import Progress
from analysis.runs.settings import fresh_seeds
from analysis.storage.disk import Folder
from simcore.catalog.spec import PolicySource, PolicySpec, read_policy
from simcore.rules.loader import RulesSource
from simcore.rules.text.counts import Count
from simcore.simulation.forks import Forks, Situation, samples_for

DEFAULT_GAMES, DEFAULT_SLOW_GAMES = 40_000, 400
_STUDIED_SHARE, _MOST_STUDIED_GAMES = 1 / 8, 4000  # further games, in which habits are sought
_MOST_STUDIED_ROWS = 1_000_000


def explain(
    policy: PolicySource,
    *,
    against: PolicySource = "expert",
    field: PolicySource = "expert",
    games: Count | None = None,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    seed: Count | None = None,
    out: Folder | None = None,
    replace: bool = False,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Explanation:
    """`policy` plays against a table of the `field`. Wherever `against` would have moved otherwise,
    both moves are played out."""
    running = {"threads": threads, "scheduler": scheduler, "progress": progress}
    table = {"rules": rules, "players": players, "policy": field, "seed": seed}
    with open_experiment(
        games=DEFAULT_GAMES if games is None else games, **table, **running
    ) as experiment:
        first, other = (read_policy(each, experiment.rules) for each in (policy, against))
        if other.uses("search") and not first.uses("search"):
            logging.getLogger("meldlab").warning(
                f"Moves are played out by {other.label}, which is slow. It is far quicker to "
                f"explain {other.label} against {first.label}."
            )
        if games is None and any(each.uses("search") for each in (first, other, experiment.policy)):
            experiment = changed(experiment, games=DEFAULT_SLOW_GAMES)
        if out is not None:
            check_room(NAME, out, replace)
        forks = Forks(other, samples_for(first, other))
        study = _study(experiment, first, forks)
        forked = play_forked(experiment, first, forks, ForkCounter(habits=study.habits))
        gain = gain_in_games(experiment, forked, other)
    command = repeating(experiment, [NAME, first.label, "--against", other.label])
    result = explanation_of(experiment, other, forked, gain, study, command)
    if out is not None:
        result.save(out, replace)
    return result


def _study(experiment: Experiment, policy: PolicySpec, forks: Forks) -> Study:
    """On deals of its own, so that the habits are then measured on fresh ones."""
    games = min(
        max(int(experiment.games * _STUDIED_SHARE), experiment.players), _MOST_STUDIED_GAMES
    )
    table = changed(experiment, games=games, seed=fresh_seeds(experiment.seed, 1)[0])
    parts = [Situation.array(0)]

    def keep(rows: np.ndarray) -> None:
        parts.append(rows[: max(_MOST_STUDIED_ROWS - sum(map(len, parts)), 0)])

    play_forked(table, policy, changed(forks, keeps_agreements=True), each_rows=keep)
    rows = np.concatenate(parts, dtype=Situation.dtype)
    return Study(habits_in(rows, experiment.rules), rows, table.seed)
