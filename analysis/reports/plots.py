"""Draw a section's chart as SVG."""

import io
import textwrap
import warnings
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.reports.sections import Chart
from analysis.stats.estimate import GAIN, SHARE
from analysis.stats.table import Record

# Okabe and Ito's colours, which colour-blind readers can tell apart, each with its own marker too.
_STYLES = [("#0072B2", "o"), ("#D55E00", "s"), ("#009E73", "^"), ("#000000", "D"), ("#CC79A7", "v")]
_SETTINGS: Any = {
    "text.parse_math": False,  # a user's $ is a dollar
    "svg.fonttype": "none",
    "svg.hashsalt": "meldlab",
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e4e4",
}
_WIDTH = 5.6  # inches: narrow enough to read on a phone


def _numbers(rows: list[Record], chart: Chart) -> tuple[np.ndarray, np.ndarray]:
    """The values, and how far their intervals reach below and above."""
    scale = 100 if rows[0][chart.y].unit in (SHARE, GAIN) else 1
    value, low, high = (
        np.array([[e.value, e.low, e.high] for e in (row[chart.y] for row in rows)]).T * scale
    )
    with np.errstate(invalid="ignore"):
        reach = np.nan_to_num(np.abs([value - low, high - value]), posinf=0)
    return np.where(np.isfinite(value), value, np.nan), reach


def _draw_dots(axes: Any, rows: list[Record], chart: Chart, y_label: str) -> None:
    value, reach = _numbers(rows, chart)
    axes.errorbar(
        value, range(len(rows)), xerr=reach, fmt="o", color=_STYLES[0][0], ms=4, capsize=5
    )
    names = [textwrap.fill(str(row[chart.x]), 24) for row in rows]
    axes.set(yticks=range(len(rows)), yticklabels=names, ylim=(len(rows) - 0.5, -0.5))
    axes.set(xlabel=y_label, ylabel=chart.x_label)
    if chart.reference is not None:
        axes.axvline(chart.reference * 100, color="#666666", ls="--", lw=1)


def _draw_series(axes: Any, rows: list[Record], chart: Chart, y_label: str) -> None:
    names = chart.only or sorted({row.get(chart.series, "") for row in rows})
    drawn = []
    for name, (color, marker) in zip(names, _STYLES, strict=False):
        own = [row for row in rows if row.get(chart.series, "") == name]
        value, reach = _numbers(own, chart)
        line = "-" if chart.kind == "lines" else ""
        xs = [row[chart.x] for row in own]
        drawn.append(
            axes.errorbar(xs, value, reach, fmt=marker + line, color=color, ms=4, capsize=3)
        )
    axes.set(xlabel=chart.x_label, ylabel=y_label.replace(", with", ",\nwith"))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if chart.series:
        axes.legend(drawn, [textwrap.fill(name, 30) for name in names], framealpha=0.9)
    if chart.reference is not None:
        axes.axhline(chart.reference * 100, color="#666666", ls="--", lw=1)


def draw(rows: list[Record], chart: Chart) -> str:
    unit = {SHARE: " (%)", GAIN: " (pp)"}.get(rows[0][chart.y].unit, "")
    height = min(1.2 + 0.27 * len(rows), 200) if chart.kind == "dots" else 3.8
    # A browser draws the text, so it is no matter if Matplotlib's own font lacks a letter.
    with style.context(["default", _SETTINGS]), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(_WIDTH, height), layout="constrained")
        painter = _draw_dots if chart.kind == "dots" else _draw_series
        painter(figure.subplots(), rows, chart, f"{chart.y_label}{unit}, with 95% interval")
        svg = io.StringIO()
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return svg.getvalue()[svg.getvalue().index("<svg") :]
