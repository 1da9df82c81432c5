"""For a player: advice and its reasons, a game against bots, and a real table."""

from typing import Any

from simcore.rules.families import part_of
from simcore.rules.model import Rules


def family_part(rules: Rules, module: str) -> Any:
    return part_of(rules, __name__, module)
