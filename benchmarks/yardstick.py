"""The yardstick: greedy.c, which plays the very games of four greedy players. One takes Y."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import click

import analysis

GAMES = 8000  # in a lap
_SOURCE = Path(__file__).with_name("greedy.c")
_FOLDER = tempfile.TemporaryDirectory()


@functools.cache
def _program() -> Path:
    program = Path(_FOLDER.name, "greedy")
    try:
        subprocess.run(["cc", "-O2", "-march=native", _SOURCE, "-o", program], check=True)
    except (OSError, subprocess.CalledProcessError):
        raise click.ClickException("The yardstick needs `cc`, and x86-64 with AVX2.") from None
    return program


def play() -> dict[str, Any]:
    words = [str(_program()), str(GAMES), "1"]
    return dict(json.loads(subprocess.run(words, capture_output=True, check=True).stdout))


@functools.cache
def turns_a_game() -> float:
    """It first checks that both play the same games."""
    theirs, tables = play(), analysis.simulate(GAMES, seed=1, record="games").tables
    ours = {name: tables["games"][name].sum() for name in ("rounds", "turns")}
    ours["score"] = tables["players"].score.sum()
    ours["wins"] = tables["players"].groupby("seat").win.sum().tolist()
    if any(theirs[name] != total for name, total in ours.items()):
        raise click.ClickException(f"The yardstick played {theirs}, and meldlab {ours}.")
    return float(theirs["turns"] / GAMES)
