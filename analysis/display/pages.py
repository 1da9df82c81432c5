"""Fill the templates, in which a user's text stays text."""

import base64
import functools
import re
from typing import Any

import jinja2

from analysis.display.plots import draw
from analysis.display.table import ResultTable
from simcore.prose import printable, printable_lines


def plot_of(table: ResultTable) -> bytes:
    """As SVG, or nothing."""
    return draw(table.rows, table.chart).encode() if table.chart and table.rows else b""


def _as_markdown(text: object) -> str:
    return re.sub(r"[\\`*_<>|$&~#!]|\](?=[(\[:])", r"\\\g<0>", printable(text))


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=jinja2.select_autoescape(["html"]),
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {
        "md": _as_markdown,
        "plot": plot_of,
        "pieces": re.compile(r" (?=\[)|(?<=[^\d],) ").split,  # where a cell may wrap
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    return templates


def render(template: str, **values: Any) -> str:
    return printable_lines(_templates().get_template(template).render(values))
