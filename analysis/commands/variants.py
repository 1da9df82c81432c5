"""`variants`: rule sets side by side, and sweeps, on shared deals."""

import os
from collections.abc import Sequence
from typing import Any

from analysis.experiments.experiment import open_experiment
from analysis.experiments.grid import Sweeps, Variant, grid_of, read_sweeps
from analysis.experiments.measures import measures_of
from analysis.reports.files import check_room
from analysis.reports.model import INTERVALS
from analysis.reports.variants import Variants, answer_of, sections_of
from analysis.runs.runner import Progress
from analysis.storage.disk import Folder
from simcore.catalog.spec import PolicySource
from simcore.errors import InputError
from simcore.prose import command_line, counted, listed
from simcore.rules.caveats import caveat, changes_in, differences_in, title_of
from simcore.rules.loader import Changes, RulesSource, load_rules, read_changes
from simcore.rules.rule_file import change_options, value_text
from simcore.rules.schema import BASES
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 100_000


def variants(
    rules: RulesSource | Sequence[RulesSource] = (),
    *,
    vary: Sweeps = (),
    changes: Changes = (),
    players: Count | None = None,
    policy: PolicySource = "greedy",
    games: Count = DEFAULT_GAMES,
    seed: Count | None = None,
    out: Folder | None = None,
    replace: bool = False,
    threads: Count | None = None,
    scheduler: Any = None,
    progress: Progress | None = None,
) -> Variants:
    """Measure each rule set, with `changes`, at each combination of the values in `vary`.

    `vary` is like "deck.skips=0,4,8" or {"players": range(2, 7)}. With no rules it varies
    `phase10`, and with nothing at all it sets the built-in games side by side.
    """
    sweeps, changed = read_sweeps(vary), read_changes(changes)
    if players is not None and "players" in sweeps:
        raise InputError("The players are both given and varied. Leave one of those out.")
    sources: list[Any] = list(rules) if isinstance(rules, list | tuple) else [rules]
    sources = sources or (["phase10"] if sweeps or changed or players else list(BASES))
    grid = grid_of(sources, changed, sweeps, players, policy)
    if out is not None:
        check_room("variants", out, replace)
    with open_experiment(
        rules=grid[0].rules,
        players=grid[0].players,
        games=games,
        seed=seed,
        threads=threads,
        scheduler=scheduler,
        progress=progress,
    ) as experiment:
        measured = [measures_of(experiment.at_table(v.players, v.policy, v.rules)) for v in grid]
    words: list[object] = [*map(_source_text, sources), *change_options(changed)]
    for key, values in sweeps.items():
        words += ["--vary", f"{key}={','.join(map(value_text, values))}"]
    if "players" not in sweeps:
        words += ["--players", grid[0].players]
    if "policy" not in sweeps:
        words += ["--policy", grid[0].policy.label]
    words += ["--games", experiment.games, "--seed", experiment.seed]
    warnings = experiment.warnings
    result = Variants(
        name="variants",
        title="Variants",
        answer=[*answer_of(grid, measured), *warnings],
        method=_method(grid, experiment.games),
        seed=experiment.seed,
        command=command_line(["meldlab", "variants", *map(str, words)]),
        changes=changes_in(grid[0].rules),
        warnings=warnings,
        _sections=sections_of(grid, measured),
        games=experiment.games,
        _grid=grid,
    )
    if out is not None:
        result.save(out, replace)
    return result


def _source_text(source: RulesSource) -> str:
    """Rules that came as data are named as the file that `rule_file` would make of them."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    rules = load_rules(source)
    return f"{rules.name}.toml" if differences_in(rules) else rules.name


def _method(grid: list[Variant], games: int) -> list[str]:
    titles = dict.fromkeys(title_of(variant.rules) for variant in grid)
    return [
        f"{counted(games, 'game')} of each variant from the same seed, and for skill a quarter as "
        "many deals with expert in every seat in turn. Where two decks differ, so do their "
        "deals, and pairing gains less.",
        f"The rules: {listed(list(titles), 20)}.",
        INTERVALS,
        *dict.fromkeys(caveat(variant.rules) for variant in grid),
    ]
