"""Find a game's own part of a package. It is the module there that bears its family's name."""

import importlib
from typing import Any

from simcore.rules.model import Rules


def part_of(rules: Rules, package: str, module: str = "") -> Any:
    """As `simcore.encoding.rummy`. So a run imports nothing of the other games."""
    return importlib.import_module(".".join(filter(None, [package, rules.family, module])))
