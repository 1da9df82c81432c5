"""Find a game's own part of a package. It is the module there that bears its family's name."""

import functools
import importlib
from typing import Any

from simcore.rules.model import Rules


def part_of(rules: Rules, package: str, module: str = "") -> Any:
    """As `simcore.encoding.rummy`. So a run imports nothing of the other games."""
    return _module(package, rules.family, module)


@functools.cache
def _module(*names: str) -> Any:
    return importlib.import_module(".".join(filter(None, names)))
