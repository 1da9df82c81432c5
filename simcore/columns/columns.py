"""What the analysis needs to know of a game's tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simcore.errors import InputError
from simcore.rules.families import part_of
from simcore.rules.model import Rules

Rounds = Mapping[str, np.ndarray]
Attempts = tuple[np.ndarray, np.ndarray, np.ndarray]


class Columns:
    holding_word, wild_word = "phase", "wild"

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def own(self) -> list[str]:
        """Those columns of the table `rounds` that only some games fill."""
        return []

    @property
    def of_goals(self) -> list[dict[str, Any]]:
        """The columns that name each goal in a result."""
        return [
            {"phase": number, "groups": str(goal)}
            | ({"points": goal.points} if goal.points else {})
            for number, goal in enumerate(self.rules.goals, 1)
        ]

    @property
    def goal_keys(self) -> list[dict[str, Any]]:
        """The values by which the table `rounds` names each goal, and the words for them."""
        return [{"phase": number} for number in range(1, len(self.rules.goals) + 1)]

    @property
    def holdings(self) -> list[tuple[Any, int]]:
        """Each thing that a player may be given for a round, by name, and its first goal."""
        return []

    def attempts(self, rounds: Rounds) -> Attempts:
        """For each goal open to a seat in a round: the row, the goal, and whether it was made."""
        raise InputError(f"There is no phase report for {self.rules.base}.")


def columns_in(rules: Rules) -> Columns:
    return part_of(rules, __package__).COLUMNS(rules)
