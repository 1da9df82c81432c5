"""Draw a table's chart as SVG."""

import io
import textwrap
import warnings
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.display.table import DOTS, Chart, Record, name_in
from analysis.stats.estimate import GAIN, SHARE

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
_NAME_WIDTH = 36  # letters
_MOST_BARS = 45  # on a line; more become a band


def _scale(rows: list[Record], chart: Chart) -> int:
    return 100 if rows[0][chart.y].unit in (SHARE, GAIN) else 1


def _numbers(rows: list[Record], chart: Chart) -> tuple[np.ndarray, np.ndarray]:
    """The values, and how far their intervals reach below and above."""
    ends = [
        [estimate.value, estimate.low, estimate.high] for estimate in (r[chart.y] for r in rows)
    ]
    value, low, high = np.transpose(ends) * _scale(rows, chart)
    with np.errstate(invalid="ignore"):
        reach = np.nan_to_num(np.abs([value - low, high - value]), posinf=0)
    return np.where(np.isfinite(value), value, np.nan), reach


def _draw_line(axes: Any, x: list[float], y: np.ndarray, reach: np.ndarray, look: Any) -> Any:
    if len(x) <= _MOST_BARS:
        return axes.errorbar(x, y, reach, capsize=3, **look)
    axes.fill_between(x, y - reach[0], y + reach[1], color=look["color"], alpha=0.2, lw=0)
    return axes.plot(x, y, color=look["color"])[0]


def _draw_series(axes: Any, rows: list[Record], chart: Chart) -> None:
    names, drawn = [name_in(row, chart.series) for row in rows], {}
    shown = [name for name in chart.only or dict.fromkeys(names) if name in names]
    for name, (color, marker) in zip(shown, _STYLES, strict=False):
        places = [place for place in range(len(rows)) if names[place] == name]
        own, look = [rows[place] for place in places], {"color": color, "marker": marker, "ms": 4}
        value, reach = _numbers(own, chart)
        drawn[textwrap.fill(name, _NAME_WIDTH)] = (
            axes.errorbar(value, places, xerr=reach, ls="", capsize=3, **look)
            if chart.kind == DOTS
            else _draw_line(axes, [row[chart.x] for row in own], value, reach, look)
        )
    if chart.series:
        columns = 3 if max(map(len, drawn)) < 13 else 2 if max(map(len, drawn)) < 28 else 1
        axes.figure.legend(
            list(drawn.values()),
            list(drawn),
            loc="outside upper center",
            ncols=columns,
            frameon=False,
        )


def _label(axes: Any, rows: list[Record], chart: Chart) -> None:
    unit = {SHARE: " (%)", GAIN: " (pp)"}.get(rows[0][chart.y].unit, "")
    label = f"{chart.y_label}{unit},\nwith 95% interval"
    if chart.kind == DOTS:
        axes.set_yticks(range(len(rows)), _names(rows, chart), fontsize=9.5)
        axes.set(xlabel=label, ylabel=chart.x_label, ylim=(len(rows) - 0.5, -0.5))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    else:
        axes.set(xlabel=chart.x_label, ylabel=label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if chart.reference is not None:
        line = axes.axvline if chart.kind == DOTS else axes.axhline
        line(chart.reference * _scale(rows, chart), color="#666666", ls="--", lw=1)


def _names(rows: list[Record], chart: Chart) -> list[str]:
    return [textwrap.fill(name_in(row, chart.x), _NAME_WIDTH) for row in rows]


def _height(rows: list[Record], chart: Chart) -> float:
    if chart.kind != DOTS:
        return 4.4 if chart.series else 3.6
    lines = max(name.count("\n") for name in _names(rows, chart)) + 1
    return min(1.6 + (0.1 + 0.16 * lines) * len(rows), 200)


def draw(rows: list[Record], chart: Chart) -> str:
    # A browser draws the text, so it is no matter if Matplotlib's own font lacks a letter.
    with style.context(["default", _SETTINGS]), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(_WIDTH, _height(rows, chart)), layout="constrained")
        axes = figure.subplots()
        _draw_series(axes, rows, chart)
        _label(axes, rows, chart)
        svg = io.StringIO()
        figure.savefig(
            svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return svg.getvalue()[svg.getvalue().index("<svg") :]
