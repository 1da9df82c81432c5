"""Results to standard output, as text or JSON."""

import io
import itertools
import json
import shutil
import sys
import textwrap
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cli.progress import progress_bar
from simcore.prose import printable_lines


def run_and_show(function: Any, as_json: bool, *arguments: Any, **given: Any) -> None:
    if "out" not in given and given.pop("record", None):
        click.echo("Nothing is recorded without --out.", err=True)
    with progress_bar() as progress:
        result = function(*arguments, progress=progress, **given)
    show(result, as_json)


def show(result: Any, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(result.as_dict(), allow_nan=False))
        return
    for number, block in enumerate(result._blocks()):
        text = printable_lines(block) if isinstance(block, str) else _drawn(block)
        is_prose = isinstance(block, str) and result._wraps
        if number:
            click.echo()
        click.echo(wrapped(text) if is_prose else text)


def width() -> int:
    """That of the terminal, or of COLUMNS. A file takes any."""
    return shutil.get_terminal_size((1000, 0)).columns


def wrapped(text: str) -> str:
    """Where a line is indented, so is the rest of it."""
    return "\n".join(
        textwrap.fill(
            line, width(), subsequent_indent="    " * line.startswith(" "), break_on_hyphens=False
        )
        for line in text.split("\n")
    )


def _fitting(block: Any) -> int:
    """The number of columns to show: those that fit unbroken, and at least those needed."""
    widths = [max(map(len, column)) + 2 for column in zip(block.headers, *block.cells, strict=True)]
    fitting = sum(total - 2 <= width() for total in itertools.accumulate(widths))
    return max(fitting, block.needed or len(widths))


def _drawn(block: Any) -> str:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1)
    )
    shown = _fitting(block)
    for header, is_text in zip(block.headers[:shown], block.holds_text, strict=False):
        table.add_column(Text(header), justify="left" if is_text else "right", overflow="fold")
        table.columns[-1].no_wrap = bool(block.needed) and not is_text
    for row in block.cells:
        table.add_row(*map(Text, row[:shown]))  # as Text, a user's brackets are no markup
    drawn = io.TextIOWrapper(io.BytesIO(), sys.stdout.encoding, "backslashreplace")
    Console(file=drawn, force_terminal=sys.stdout.isatty(), width=width()).print(table)
    drawn.seek(0)
    return "\n".join(line.rstrip() for line in drawn)
