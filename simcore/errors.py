"""The errors that users are meant to read."""

import difflib
import importlib
from collections.abc import Iterable
from typing import Any


class InputError(ValueError):
    """Something that the user typed or supplied is wrong. The message names cause and fix."""


class PolicyError(InputError):
    """A policy made an illegal move or raised an exception."""


class Disagreement(Exception):
    """A plug-in's move in plain Python, and its other move, or exception, when compiled."""


class Stopped(Exception):
    """The run was called off. No user sees this."""


def quoted(text: object, limit: int = 60) -> str:
    """User's text for a message: in quotes, short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    known = list(known)
    close = difflib.get_close_matches(word[:60].lower(), known, n=1, cutoff=0.65)
    return f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(known)}."


def optional_library(name: str, extra: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise InputError(
            f"This needs {name}, of meldlab[{extra}]. In the project's folder, run: pip install "
            f"'.[{extra}]'"
        ) from None


class WrongAction(Exception):
    """What was given for a batch of games; and if one action alone was wrong, its row."""

    def __init__(self, given: str, row: int | None = None) -> None:
        super().__init__(given)
        self.row = row
