"""The evidence in a report: a table, some words on it, and perhaps a chart."""

from dataclasses import dataclass

from analysis.stats.table import Table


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
