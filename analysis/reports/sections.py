"""The evidence in a report: a table, and some words on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.display.table import Table


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    text: str
    table: Table
    data_only: bool = False  # its rows are too many for a page
    cases: Sequence[list[str]] = ()  # in place of the rows: for each a heading, and some lines

    @property
    def is_tabulated(self) -> bool:
        return bool(self.table.rows) and not (self.data_only or self.cases)


Finding = tuple[str, Section]  # a sentence of the answer, and its evidence
