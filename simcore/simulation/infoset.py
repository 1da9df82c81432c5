"""A decision, with all that the seat which makes it knows: its information set."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.catalog.assembly import shared_policy
from simcore.jit import kernel_for
from simcore.melds.card_lists import Counts
from simcore.notation.moves import Move
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.simulation.stepper import Stepper


@dataclass(frozen=True)
class Line:
    """The moves that a seat makes in one go: a turn after the draw, say, or a whole pass."""

    text: str = ""
    steps: tuple[tuple[int, int], ...] = ()  # each choice and its move
    hand: tuple[int, ...] = ()  # afterwards
    moves: tuple[Move, ...] = ()  # the steps again, as values
    plan: tuple[int, ...] = ()  # its moves in the choices that shape the rest


class InfoSet:
    """Only the view of the seat that decides is read, so the position may be partial."""

    def __init__(self, at: Stepper, judge: Rules) -> None:
        """The chance to win is that under the judge's rules."""
        self.at, self.rules, self.judge, self.players = at, at.rules, judge, at.players
        self.seat: int = self.at.game.seat
        self.view = self.at.game.views[self.seat]

    @property
    def choice(self) -> str:
        return self.at.choice.name

    @property
    def goals(self) -> list[Goal]:
        hand = self.view.hand
        return [self.rules.goals[goal] for goal in hand.goals[: hand.goal_count]]

    def goals_after(self, line: Line) -> list[Goal]:
        return self.goals

    @property
    def unseen(self) -> np.ndarray:
        """The copies of each card."""
        _counter_for(self.at.protocol.count_unseen)(counts := Counts(), self.view)
        return np.asarray(counts.of)

    def experts_move(self, at: Stepper) -> int:
        """Here, or later in a line."""
        return at.ask(shared_policy("expert", self.rules))


@functools.cache
def _counter_for(count_unseen: Any) -> Callable[[Counts, Any], None]:
    @kernel_for(count_unseen)
    def count(counts: Counts, view: Any) -> None:
        count_unseen(counts.of, view)

    return count
