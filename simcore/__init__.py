"""Cards, rules, meld checks and the games, on integer arrays. docs/python.md describes the API."""

import importlib
from typing import TYPE_CHECKING, Any

from simcore.cards import JOKER, SKIP, WILD
from simcore.errors import InputError, PolicyError

if TYPE_CHECKING:
    from simcore.engine.seat import NO_MOVE
    from simcore.melds.checks import encode, missing
    from simcore.plugins.policy import Policy, color, number
    from simcore.rules.loading import load_rules
    from simcore.rules.model import Rules

__all__ = [
    "JOKER",
    "NO_MOVE",
    "SKIP",
    "WILD",
    "InputError",
    "Policy",
    "PolicyError",
    "Rules",
    "color",
    "encode",
    "load_rules",
    "missing",
    "number",
]

# Imported on first use, so that `--help` need not wait for Numba.
_HOMES = {
    "engine.seat": ["NO_MOVE"],
    "melds.checks": ["encode", "missing"],
    "plugins.policy": ["Policy", "color", "number"],
    "rules.loading": ["load_rules"],
    "rules.model": ["Rules"],
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
