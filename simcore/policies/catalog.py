"""The built-in policies, and what a game offers them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import resources
from types import ModuleType
from typing import Any

import tomli

from simcore.jit import Struct
from simcore.policies.features import Features, learned_choice
from simcore.policies.tips import Tip

POLICIES = {
    "random": "lays and hits when it can; every other choice at random",
    "casual": "heads for its phase, and throws any spare card; follows the tips=A+B that you name",
    "greedy": "the fixed yardstick: heads straight for its phase, and looks at nothing else",
    "expert": "made by hand: counts cards, reads the table, aims its skips",
    "learned": "the strongest fast player: a small network from self-play (your own: weights=FILE)",
    "search": "plays the likely moves out on guesses at the hidden cards (up to budget=N of them)",
}

# A policy makes each choice in the way that bears its name, or else in expert's.
Ways = dict[str, dict[str, Callable[[Any], int]]]


@dataclass(frozen=True)
class Catalog:
    game: str
    ways: Ways
    numbers: dict[str, float] = field(default_factory=dict)  # in the order that kernels read them
    # Raised when a way to make a choice is corrected, so that only its saved runs cannot go on.
    versions: dict[tuple[str, str], int] = field(default_factory=dict)
    points: tuple[int, ...] = ()  # of each goal
    features: Features | None = None
    tips: tuple[Tip, ...] = ()  # in the order of their bits

    def choices_of(self, policy: str) -> tuple[tuple[str, str], ...]:
        return tuple(
            (key, policy if policy in ways else "expert") for key, ways in self.ways.items()
        )

    def offers(self, policy: str) -> bool:
        return all(way in self.ways[choice] for choice, way in self.choices_of(policy))


def with_search(ways: Ways, search: ModuleType) -> Ways:
    """Add the choices that a module searches."""
    searched = {
        choice: {"search": vars(search)[choice]} for choice in ways if choice in vars(search)
    }
    return {choice: known | searched.get(choice, {}) for choice, known in ways.items()}


def with_learned(ways: Ways, features: Features) -> Ways:
    learned = {"learned": learned_choice(features)}
    return {
        choice: known | (learned if choice in features.options else {})
        for choice, known in ways.items()
    }


def tuned_numbers(weights: type[Struct], *games: str) -> dict[str, float]:
    """Expert's numbers, from the last of these games that has each."""
    tables = tomli.loads(resources.files(__package__).joinpath("numbers.toml").read_text("utf-8"))
    known = {name: value for game in games for name, value in tables[game].items()}
    return {name: float(known[name]) for name in weights.fields}
