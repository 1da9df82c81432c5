"""The prompt of `play` and `table`."""

import contextlib
import functools
import importlib
import os
import re
import sys
from typing import Any

import click

from cli.output import show, width, wrapped
from cli.progress import waited_for
from simcore.prose import printable_lines

_SPECIAL = "magenta"
_COLORS: dict[str, str | int] = {"red": "bright_red", "blue": "bright_blue", "orange": 208}
_COLORS |= {"purple": 135, "pink": 218} | {name: name for name in ("green", "yellow", "cyan")}
_LISTED = re.compile(r"(?:^ *#[0-9]+ .*\n?)+", re.MULTILINE)


def converse(dialogue: Any, as_json: bool) -> None:
    """With JSON, it is held on standard error. However it ends, it says how to go on."""
    with contextlib.suppress(ImportError):
        importlib.import_module("readline")  # it gives the prompt line editing
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    say = functools.partial(_say, palette=dialogue._formatter.rules.palette, as_json=as_json)
    try:
        say(waited_for(dialogue.opening))
        while not dialogue.is_done and (line := _read(as_json)) is not None:
            say(waited_for(dialogue.enter, line))
    finally:
        if as_json or (dialogue.is_done and not dialogue.has_quit):
            show(dialogue, as_json)
        click.echo(f"\n{dialogue.closing()}", err=as_json)


def _read(as_json: bool) -> str | None:
    with contextlib.suppress(EOFError):
        if sys.stdin and sys.stdin.isatty() and not as_json:
            return input("> ")
        click.echo("> ", nl=False, err=as_json)
        if sys.stdin and (line := sys.stdin.readline()):
            click.echo("" if sys.stdin.isatty() else f"{line.strip()!r}\n", nl=False, err=as_json)
            return str(line)
    return None


def _say(text: str, palette: Any, as_json: bool) -> None:
    text = wrapped(
        _LISTED.sub(lambda moves: _in_columns(moves[0].splitlines()), printable_lines(text))
    )
    click.echo(text if os.environ.get("NO_COLOR") else _colored(text, palette), err=as_json)


def _in_columns(items: list[str]) -> str:
    size = max(map(len, items)) + 1
    across = max(min(width(), 80) // size, 1)
    rows = [items[first : first + across] for first in range(0, len(items), across)]
    return "\n".join("".join(item.ljust(size) for item in row).rstrip() for row in rows)


def _colored(text: str, palette: Any) -> str:
    colors = dict(zip(palette.letters, map(_COLORS.get, palette.names), strict=True))

    def styled(card: re.Match[str]) -> str:
        letter = re.sub("([0-9]+|D)$", "", card[0])
        return click.style(card[0], fg=colors.get(letter, _SPECIAL), bold=True)

    return palette.card_pattern.sub(styled, text)
