"""The prompt of `play`."""

import contextlib
import importlib
import os
import re
import sys
from typing import Any

import click

from cli.output import show, width, wrapped
from simcore.prose import printable_lines

_CARD = re.compile(r"\b(?:[RBGY](?:1[0-2]|[1-9]|D)|W(?:=[\w-]+)?|S|J)\b")
_COLORS = {"R": "bright_red", "B": "bright_blue", "G": "green", "Y": "yellow"}
_LISTED = re.compile(r"(?:^ *#[0-9]+ .*\n?)+", re.MULTILINE)


def converse(match: Any, as_json: bool) -> None:
    """With JSON, the game is played on standard error. However it ends, it says how to go on."""
    with contextlib.suppress(ImportError):
        importlib.import_module("readline")  # it gives the prompt line editing
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    try:
        _say(match.opening(), as_json)
        while not (match.over or match.has_quit) and (line := _read(as_json)) is not None:
            _say(match.enter(line), as_json)
    finally:
        if as_json or match.over:
            show(match, as_json)
        is_saved = "review" in match.next_command.split()[:2]
        lead = "To review it" if is_saved else "To save it for review" if match.over else "To go on"
        click.echo(f"\n{lead}: {match.next_command}", err=as_json)


def _read(as_json: bool) -> str | None:
    with contextlib.suppress(EOFError):
        if sys.stdin and sys.stdin.isatty() and not as_json:
            return input("> ")
        click.echo("> ", nl=False, err=as_json)
        if sys.stdin and (line := sys.stdin.readline()):
            click.echo("" if sys.stdin.isatty() else f"{line.strip()!r}\n", nl=False, err=as_json)
            return str(line)
    return None


def _say(text: str, as_json: bool) -> None:
    text = wrapped(
        _LISTED.sub(lambda moves: _in_columns(moves[0].splitlines()), printable_lines(text))
    )
    click.echo(text if os.environ.get("NO_COLOR") else _CARD.sub(_colored, text), err=as_json)


def _in_columns(items: list[str]) -> str:
    size = max(map(len, items)) + 1
    across = max(min(width(), 80) // size, 1)
    rows = [items[first : first + across] for first in range(0, len(items), across)]
    return "\n".join("".join(item.ljust(size) for item in row).rstrip() for row in rows)


def _colored(card: re.Match[str]) -> str:
    return click.style(card[0], fg=_COLORS.get(card[0][0], "magenta"), bold=True)
