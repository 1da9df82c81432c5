"""`design`: find rules that meet a table's constraints."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.experiments.constraints import Bounds, read_bounds, read_constraints
from analysis.experiments.designing import Search
from analysis.experiments.experiment import open_table
from analysis.experiments.grid import Sweeps, read_sweeps
from analysis.experiments.parameters import parameters_for
from analysis.reports.design import Design, missed
from analysis.reports.measures import Measured
from analysis.reports.model import options_of, vary_options
from analysis.storage.disk import Folder, check_new_file, write_new
from simcore.errors import InputError
from simcore.prose import command_line
from simcore.rules.in_words import instructions
from simcore.rules.rule_file import comment_lines, rule_file_text
from simcore.rules.text.counts import Count

DEFAULT_GAMES = 40_000


def design(
    *,
    minutes: Count | None = None,
    at_most: Bounds = (),
    at_least: Bounds = (),
    vary: Sweeps = (),
    games: Count = DEFAULT_GAMES,
    out: Folder | None = None,
    **settings: Any,
) -> Design:
    """The least change of rules for a game of so many `minutes`, with measures within bounds.

    A bound is like "stuck=10%" or {"stuck": 0.1}. With `vary`, only those keys may change, and
    only to those values. Also takes the options of `variants`, for one rule set.
    """
    constraints, sweeps = read_constraints(minutes, at_most, at_least), read_sweeps(vary)
    paths = [] if out is None else _paths(check_new_file(out))
    with open_table(games=games, **settings) as experiment:
        old, parameters = experiment.rules, parameters_for(experiment, sweeps, constraints)
        search = Search(experiment, constraints, parameters)
        fresh = replace(experiment, seed=search.fresh_seed)
        found = [Measured.at(replace(fresh, rules=c.rules)) for c in search.finalists()]
        before = Measured.at(fresh)
    found.sort(key=lambda measured: bool(missed(constraints, measured)))
    words = ["meldlab", "design", *([] if minutes is None else ["--minutes", str(minutes)])]
    for option, bounds in {"--at-most": at_most, "--at-least": at_least}.items():
        words += [word for k, x in read_bounds(bounds).items() for word in (option, f"{k}={x:g}")]
    new = found[0].table.rules.renamed(f"house rules for {experiment.players}")
    made = f"Designed by meldlab for {experiment.table_in_words}, from seed {experiment.seed}."
    result = Design(
        rules=new,
        text="\n".join(
            [*comment_lines(" ".join([made, *instructions(old, new)])), rule_file_text(new)]
        ),
        seed=experiment.seed,
        fresh_seed=fresh.seed,
        games=experiment.games,
        candidates=len(search.tried),
        command=command_line([*words, *vary_options(sweeps), *options_of(experiment)]),
        out=str(paths[0]) if paths else None,
        page=str(paths[1]) if paths else None,
        warnings=experiment.warnings,
        _heats=search.heats,
        _constraints=constraints,
        _original=before,
        _found=found,
    )
    if paths:
        write_new(
            dict(zip(paths, (result.text.encode(), result._box_page().encode()), strict=True))
        )
    return result


def _paths(rule_file: Path) -> list[Path]:
    """With that of the page."""
    if rule_file.suffix.lower() == ".html":
        raise InputError("--out names the rule file, such as family.toml. The page goes beside it.")
    return [rule_file, check_new_file(rule_file.with_suffix(".html"))]
