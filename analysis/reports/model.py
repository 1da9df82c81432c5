"""A report: the answer, the evidence, and the method."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis import display
from analysis.display.result import Blocks, Result
from analysis.display.table import ResultTable
from analysis.experiments.experiment import Experiment
from analysis.reports.files import write_report
from analysis.reports.findings import Section
from analysis.stats.statistic import BUCKETS
from analysis.storage.disk import Folder
from simcore.catalog.people import assumptions_about
from simcore.catalog.spec import PolicySpec
from simcore.prose import capitalized, command_line
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.model import Rules
from simcore.rules.rule_file import rule_options, value_text

INTERVALS = (
    f"Brackets and bars are 95% intervals, by a jackknife over up to {BUCKETS} buckets of deals. "
    "A percentage point is written pp. A difference is called significant when its own interval "
    "is clear of zero. Where the best of several is picked, the intervals of all their gains "
    "are widened for that (Bonferroni), in sentence and table alike."
)
FORKS_METHOD = (
    "Both moves meet the true hidden cards and the same later draws, to the end of the round. Each "
    "ending is valued by a chance to win that is fitted to these players. The intervals allow for "
    "an error of that fit."
)


@dataclass(frozen=True, repr=False)
class Report(Result):
    name: str
    title: str
    answer: list[str]
    method: list[str]
    seed: int
    command: str
    changes: dict[str, object]
    warnings: list[str]  # they close the answer too
    _sections: list[Section]

    @classmethod
    def about(
        cls,
        rules: Rules,
        name: str,
        title: str,
        answer: list[str],
        warnings: list[str],
        method: list[str],
        seed: int,
        command: str,
        sections: list[Section],
    ) -> "Report":
        heading, changes = f"{title}: {title_of(rules)}", changes_in(rules)
        answer = [*answer, *warnings]
        return cls(name, heading, answer, method, seed, command, changes, warnings, sections)

    @property
    def tables(self) -> dict[str, "display.DataFrame"]:
        return {section.name: section.table.frame() for section in self._sections}

    def save(self, folder: Folder, replace: bool = False, tables: Mapping[str, Path] = {}) -> None:
        """Write NAME.html, NAME.md, and the plots and data in NAME/.

        `tables` are Parquet files that are moved there too.
        """
        write_report(self, self._sections, folder, replace, tables)

    _json_keys = "title answer method seed command changes warnings tables"

    @property
    def _tables(self) -> dict[str, ResultTable]:
        return {section.name: section.table for section in self._sections}

    def _blocks(self) -> Blocks:
        blocks: Blocks = [f"{self.title}\n{'=' * len(self.title)}", "\n".join(self.answer)]
        for section in self._sections:
            if section.is_tabulated:
                blocks += [f"{section.title}. {section.text}", section.table]
            elif section.cases and not section.data_only:
                blocks += [f"{section.title}. {section.text}", *map("\n  ".join, section.cases)]
        return [*blocks, "\n".join(["Method.", *self.method, self.command])]

    def _repr_html_(self) -> str:
        plots = {section.name: display.pages.plot_of(section.table) for section in self._sections}
        return display.pages.render(
            "report_body.html", report=self, sections=self._sections, plots=plots
        )


def policy_options(experiment: Experiment) -> list[str]:
    named = experiment.policies if experiment.is_mixed else [experiment.policy]
    return [word for policy in named for word in ("--policy", policy.label)]


def vary_options(sweeps: dict[str, list[Any]]) -> list[str]:
    texts = [f"{key}={','.join(map(value_text, values))}" for key, values in sweeps.items()]
    return [word for text in texts for word in ("--vary", text)]


def options_of(experiment: Experiment) -> list[str]:
    """Those with which a command repeats it."""
    options = [*rule_options(experiment.rules), "--players", experiment.players]
    options += [*policy_options(experiment), *experiment.terms.options, "--games", experiment.games]
    return list(map(str, [*options, "--seed", experiment.seed]))


def repeating(experiment: Experiment, words: list[str]) -> str:
    """A command that sets a player against the experiment's table as its `--field`."""
    table = ["--field", experiment.policy.label, *rule_options(experiment.rules)]
    size = ["--players", experiment.players, "--games", experiment.games, "--seed", experiment.seed]
    return command_line(["meldlab", *words, *table, *size])


def notes_on(experiment: Experiment, *others: PolicySpec) -> list[str]:
    """Those that close a method."""
    assumed = assumptions_about([*experiment.policies, *others])
    return [*(f"{capitalized(each)}." for each in assumed), INTERVALS, caveat(experiment.rules)]


def report_on(
    experiment: Experiment,
    name: str,
    title: str,
    answer: list[str],
    sections: list[Section],
    method: list[str],
) -> Report:
    rules, seed = experiment.rules, experiment.seed
    words = ["meldlab", "report", name, *options_of(experiment)]
    setting = f"For {experiment.table_in_words}, unless a table says otherwise."
    method = [setting, *method, *notes_on(experiment)] if sections else [caveat(rules)]
    command, warnings = command_line(words), experiment.warnings
    return Report.about(rules, name, title, answer, warnings, method, seed, command, sections)
