"""A report: the answer, the evidence, and the method."""

import shlex
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from analysis.experiments.experiment import Experiment
from analysis.reports.files import write_report
from analysis.reports.sections import Section
from analysis.stats.endings import warnings_of
from analysis.stats.sample import BUCKETS
from analysis.stats.table import Table, json_ready
from analysis.storage.disk import Folder
from simcore.rules.caveats import caveat, changes_in, title_of
from simcore.rules.model import Rules
from simcore.rules.rule_file import rule_options

if TYPE_CHECKING:
    import pandas as pd

INTERVALS = (
    f"Brackets and bars are 95% intervals, by a jackknife over up to {BUCKETS} buckets of deals. "
    "A percentage point is written pp. A difference is called significant when its own interval "
    "is clear of zero. Where a sentence picks the best of several, its interval is widened for "
    "that (Bonferroni)."
)


@dataclass(frozen=True)
class Report:
    name: str
    title: str
    answer: list[str]
    method: list[str] = field(repr=False)
    seed: int
    command: str
    changes: dict[str, object]
    warnings: list[str] = field(repr=False)  # they close the answer too
    _sections: list[Section] = field(repr=False)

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
    def tables(self) -> dict[str, "pd.DataFrame"]:
        return {section.name: section.table.frame() for section in self._sections}

    def save(self, folder: Folder, replace: bool = False) -> None:
        """Write NAME.html, NAME.md, and the plots and data in NAME/."""
        write_report(self, self._sections, folder, replace)

    def as_dict(self) -> dict[str, Any]:
        keys = ("title", "answer", "method", "seed", "command", "changes", "warnings")
        data = {key: getattr(self, key) for key in keys}
        return json_ready(data | {"tables": {s.name: s.table.records() for s in self._sections}})

    def _blocks(self) -> list[str | Table]:
        blocks: list[str | Table] = [
            f"{self.title}\n{'=' * len(self.title)}",
            "\n".join(self.answer),
        ]
        for section in self._sections:
            blocks += [f"{section.title}. {section.text}", section.table] * section.tabulated
        return [*blocks, "\n".join(["Method.", *self.method, self.command])]


def report_on(
    experiment: Experiment,
    name: str,
    title: str,
    answer: list[str],
    sections: list[Section],
    method: list[str],
) -> Report:
    rules, policy, seed = experiment.rules, experiment.policy.label, experiment.seed
    options = [*rule_options(rules), "--players", experiment.players, "--policy", policy]
    words = ["meldlab", "report", name, *options, "--games", experiment.games, "--seed", seed]
    setting = f"{experiment.players} players, all playing {policy} unless a table says otherwise."
    method = [setting, *method, INTERVALS] * bool(sections) + [caveat(rules)]
    command, warnings = shlex.join(map(str, words)), warnings_of(*experiment.endings)
    return Report.about(rules, name, title, answer, warnings, method, seed, command, sections)
