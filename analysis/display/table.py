"""Small tables of results, which can become text, JSON, a DataFrame or a chart."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from analysis import display
from analysis.stats.estimate import Estimate
from simcore.prose import printable

Record = dict[str, Any]


DOTS, LINES = "dots", "lines"
MOST_SERIES = 5  # that a chart can tell apart


@dataclass(frozen=True)
class Chart:
    """`y` is a column of estimates. `x` holds names for dots, and numbers for lines.

    A name comes from a column, or from a pattern of several, such as "{name}: {groups}".
    """

    kind: str
    x: str
    y: str
    x_label: str
    y_label: str
    series: str = ""  # the name that tells lines or colours apart
    only: tuple[str, ...] = ()  # the series to draw, if not all
    reference: float | None = None

    @property
    def caption(self) -> str:
        return f"{self.y_label} by {self.x_label.lower()}" if self.x_label else self.y_label


def name_in(row: dict[str, Any], pattern: str) -> str:
    return printable(pattern.format_map(row) if "{" in pattern else row.get(pattern, ""))


def flat(record: Record, main: str = "") -> Record:
    """Each estimate as `x`, `x_low` and `x_high`; the ends of `main` as `ci_low` and `ci_high`."""
    numbers: Record = {}
    for key, value in record.items():
        if isinstance(value, Estimate):
            prefix = "ci" if key == main else key
            numbers |= {key: value.value, f"{prefix}_low": value.low, f"{prefix}_high": value.high}
        else:
            numbers[key] = value
    return numbers


def json_ready(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: json_ready(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(json_ready, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


@dataclass(frozen=True)
class ResultTable:
    rows: list[Record]
    main: str = ""
    chart: Chart | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # headers; "" hides a column
    needed: int = 0  # if not all: the first columns, which a narrow terminal must show

    @property
    def _shown(self) -> list[str]:
        return [key for row in self.rows[:1] for key in row if self.labels.get(key, key)]

    @property
    def headers(self) -> list[str]:
        return [self.labels.get(key, key.replace("_", " ")) for key in self._shown]

    @property
    def holds_text(self) -> list[bool]:
        return [isinstance(self.rows[0][key], str) for key in self._shown]

    @property
    def cells(self) -> list[list[str]]:
        shown = self._shown
        return [[_cell(row[key]) for key in shown] for row in self.rows]

    def records(self) -> list[Record]:
        return [flat(row, self.main) for row in self.rows]

    def frame(self) -> "display.DataFrame":
        return display.DataFrame(self.records())


def csv_of(frame: "display.DataFrame", is_marked: bool = False) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, so text that is not ASCII always gets one."""

    def as_text(cell: object) -> object:
        """A spreadsheet would run a cell that starts like a formula."""
        if not isinstance(cell, str):
            return cell
        return f"'{printable(cell)}" if cell.lstrip().startswith(tuple("=+-@")) else printable(cell)

    texts = frame.select_dtypes(exclude=["number", "bool", "boolean"])
    text = str(frame.assign(**texts.map(as_text)).to_csv(index=False))
    return text.encode("utf-8-sig" if is_marked or not text.isascii() else "utf-8")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else "" if value is None else printable(value)
