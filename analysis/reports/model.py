"""A report: the answer, the evidence, and the method."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from analysis.storage.disk import Folder
from analysis.tabular import Table, json_ready
from simcore.rules.model import Rules
from simcore.rules.printing import changes_in, title_of

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Chart:
    """`y` holds estimates. `x` holds names for dots, and numbers for lines and points."""

    kind: str  # "dots", "lines" or "points"
    x: str
    y: str
    x_label: str
    y_label: str
    series: str = ""  # the column that tells lines or colours apart
    only: tuple[str, ...] = ()  # the series to draw, if not all
    reference: float | None = None


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    text: str
    table: Table
    chart: Chart | None = None
    tabulated: bool = True  # if not, its rows are in the data files alone


Finding = tuple[str, Section]  # a sentence of the answer, and its evidence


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
        from analysis.reports.files import write_report

        write_report(self, folder, replace)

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
