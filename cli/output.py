"""Results to standard output, as text or JSON."""

import io
import json
import shutil
import sys
from typing import Any

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cli.progress import progress_bar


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
        click.echo("\n" * bool(number) + (block if isinstance(block, str) else _drawn(block)))


def _drawn(block: Any) -> str:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1)
    )
    for header, is_text in zip(block.headers, block.holds_text, strict=True):
        table.add_column(Text(header), justify="left" if is_text else "right", overflow="fold")
    for row in block.cells:
        table.add_row(*map(Text, row))  # as Text, a user's brackets are no markup
    is_terminal, drawn = (
        sys.stdout.isatty(),
        io.TextIOWrapper(io.BytesIO(), sys.stdout.encoding, "backslashreplace"),
    )
    width = shutil.get_terminal_size().columns if is_terminal else 1000
    Console(file=drawn, force_terminal=is_terminal, width=width).print(table)
    drawn.seek(0)
    return "\n".join(line.rstrip() for line in drawn)
