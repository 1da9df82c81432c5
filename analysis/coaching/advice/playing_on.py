"""How the table plays on after a move."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.coaching.advice.decision import Decision
from analysis.runs.settings import seat_policies
from simcore.catalog.catalog import catalog_of
from simcore.catalog.spec import PolicySource, PolicySpec, read_policy
from simcore.catalog.weights_warnings import weights_warnings
from simcore.rules.model import Rules
from simcore.simulation.evaluator import Evaluator

Named = PolicySource | Sequence[PolicySource] | None


@dataclass(frozen=True)
class PlayingOn:
    seats: Sequence[PolicySpec]
    own: PolicySpec | None = None  # for the seat that asks, in the rest of this round

    def evaluator(self, position: Decision, stop: np.ndarray) -> Evaluator[Decision]:
        return Evaluator(position, self.seats, stop, self.own)

    def __str__(self) -> str:
        labels = [policy.label for policy in self.seats]
        if len(set(labels)) > 1:
            return f"the seats play on as {', '.join(labels)}"
        if self.own:
            return (
                f"you play this round out as {self.own.label}, and all else is {labels[0]}'s play"
            )
        return f"everybody plays on as {labels[0]}"


def playing_on(rules: Rules, players: int, named: Named = None) -> PlayingOn:
    """Unless named: experts, and `learned` for the one who asks where its weights fit."""
    seats = seat_policies("expert" if named is None else named, rules, players)
    if named is not None or not catalog_of(rules).offers("learned"):
        return PlayingOn(seats)
    learned = read_policy("learned", rules)
    return PlayingOn(seats, None if weights_warnings([learned], rules, players) else learned)
