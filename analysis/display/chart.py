"""How a table is drawn."""

from dataclasses import dataclass
from typing import Any

from simcore.prose import printable

DOTS, LINES = "dots", "lines"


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
