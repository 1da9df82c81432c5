"""The built-in policies. A policy is a *strategy* for each choice of a game."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import resources
from typing import Any, NamedTuple

import tomli

from simcore.catalog.people import Odds
from simcore.jit import Struct
from simcore.policies.learned.choice import Features, learned_choice
from simcore.policies.mixture import mixed_choice
from simcore.rules.families import part_of
from simcore.rules.model import Rules
from simcore.search.choice import search_choice

POLICIES = {
    "random": "lays and hits when it can; every other choice at random",
    "casual": "knows only the rules: heads for its phase, and throws any card that it can spare",
    "people": "an ordinary table, as we assume it: each seat has its own care, slips and skips",
    "greedy": "the fixed yardstick: heads straight for its phase, and looks at nothing else",
    "expert": "made by hand: counts cards, reads the table, aims its skips",
    "learned": "the strongest fast player: a small network from self-play (your own: weights=FILE)",
    "search": "plays learned's close moves out on samples of the hidden cards (up to budget=N)",
}

# By choice and name. A policy takes the one that bears its name, or else expert's.
Strategies = dict[str, dict[str, Callable[[Any], int]]]


class Solitaire(NamedTuple):
    choice: str  # that ends a turn
    policy: str  # the best at it
    set_up: Callable[[Any, int], None] = lambda game, goal: None  # so that only seat 0 matters


@dataclass(frozen=True)
class Catalog:
    """For one rule set. Each choice has at least the strategies "random" and "greedy"."""

    strategies: Strategies
    choose: Any = None  # greedy's strategies as one kernel, to be compiled into the loop
    numbers: dict[str, float] = field(default_factory=dict)  # in the order that kernels read them
    # By name, or as choice=name. Raised when one plays otherwise, so that its saved runs end there.
    versions: dict[str, int] = field(default_factory=dict)
    features: Features | None = None
    people: dict[str, Odds] = field(default_factory=dict)  # by choice
    play_out_moves: Any = None  # for search and advice
    expert_cost: Callable[[], int] = lambda: 1  # of a turn, against Phase 10's. It sizes work
    solitaire: Solitaire | None = None

    def choices_of(self, policy: str) -> tuple[tuple[str, str], ...]:
        return tuple(
            (choice, policy if policy in known else "expert")
            for choice, known in self.strategies.items()
        )

    def offers(self, policy: str) -> bool:
        return all(name in self.strategies[choice] for choice, name in self.choices_of(policy))


@functools.lru_cache(maxsize=64)
def catalog_of(rules: Rules) -> Catalog:
    return part_of(rules, __package__).catalog_for(rules)


def with_shared(strategies: Strategies, features: Features) -> Strategies:
    """Add `people`, `learned` and `search` to every choice."""
    return {
        choice: known
        | {
            "people": mixed_choice,
            "learned": learned_choice(features.choices[choice].describe),
            "search": search_choice(features.choices[choice].describe),
        }
        for choice, known in strategies.items()
    }


def tuned_numbers(numbers: type[Struct], *games: str) -> dict[str, float]:
    """Expert's numbers, from the last of these games that has each."""
    tables = tomli.loads(resources.files(__package__).joinpath("numbers.toml").read_text("utf-8"))
    known = {name: value for game in games for name, value in tables[game].items()}
    return {name: float(known[name]) for name in numbers.fields}
