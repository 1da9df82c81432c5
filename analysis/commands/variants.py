"""`variants`: rule sets side by side, and sweeps, on shared deals."""

import dataclasses
import os
from collections.abc import Sequence
from typing import Any

from analysis.experiments.experiment import open_table
from analysis.experiments.grid import Policies, Sweeps, Variant, grid_of, read_sweeps
from analysis.reports.files import check_room
from analysis.reports.measures import Measured
from analysis.reports.model import INTERVALS, policy_options, vary_options
from analysis.reports.variants import Variants, answer_of, details_of, sections_of
from analysis.storage.disk import Folder
from simcore.errors import InputError
from simcore.prose import command_line, counted, listed
from simcore.rules.caveats import caveat, changes_in, differences_in, title_of
from simcore.rules.loader import Changes, RulesSource, load_rules, read_changes
from simcore.rules.rule_file import change_options
from simcore.rules.schema import BASES
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 100_000


def variants(
    rules: RulesSource | Sequence[RulesSource] = (),
    *,
    vary: Sweeps = (),
    changes: Changes = (),
    players: Count | None = None,
    policy: Policies = "greedy",
    games: Count = DEFAULT_GAMES,
    out: Folder | None = None,
    replace: bool = False,
    **settings: Any,
) -> Variants:
    """Measure each rule set, with `changes`, at each combination of the values in `vary`.

    `vary` is like "deck.skips=0,4,8" or {"players": range(2, 7)}. With no rules it varies
    `phase10`, and with nothing at all it sets the built-in games side by side. Also takes seed,
    stuck_after, seconds_per_turn, seconds_per_round, threads and scheduler.
    """
    sweeps, changed = read_sweeps(vary), read_changes(changes)
    if players is not None and "players" in sweeps:
        raise InputError("The players are both given and varied. Leave one of those out.")
    sources: list[Any] = list(rules) if isinstance(rules, list | tuple) else [rules]
    sources = sources or (["phase10"] if sweeps or changed or players else list(BASES))
    grid = grid_of(sources, changed, sweeps, players, policy)
    if out is not None:
        check_room("variants", out, replace)
    first = grid[0]
    with open_table(
        rules=first.rules, policy=first.policies, games=games, **settings
    ) as experiment:
        measured = [
            Measured.at(dataclasses.replace(experiment, rules=v.rules, policies=v.policies))
            for v in grid
        ]
    words: list[object] = [*map(_source_text, sources), *change_options(changed)]
    words += vary_options(sweeps)
    if "players" not in sweeps and len({len(variant.policies) for variant in grid}) == 1:
        words += ["--players", experiment.players]
    if "policy" not in sweeps:
        words += policy_options(experiment)
    words += [*experiment.terms.options, "--games", experiment.games, "--seed", experiment.seed]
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
        _details=list(map(details_of, measured)),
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
