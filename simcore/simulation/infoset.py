"""A decision, with all that the seat which makes it knows: its information set."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.catalog.assembly import shared_policy
from simcore.engine.view import UNANSWERED
from simcore.jit import kernel_for
from simcore.melds.card_lists import Counts
from simcore.notation.moves import Move
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.simulation.stepper import Stepper

Steps = tuple[tuple[int, int], ...]  # each a choice and its move


@dataclass(frozen=True, eq=False)
class Candidate:
    """The moves that a seat makes in one go: a turn after the draw, say, or a whole pass."""

    text: str = ""
    steps: Steps = ()
    hand: tuple[int, ...] = ()  # afterwards
    moves: tuple[Move, ...] = ()  # the steps again, as values
    plan: tuple[int, ...] = ()  # its moves in the choices that shape the rest
    likeness: Hashable = None  # the same for those that differ only in colours that do not matter
    # The first moves from which it can be reached: one that shows, after any silent ones.
    openings: set[Steps] = field(default_factory=set)


def policys_move(at: Stepper) -> Candidate:
    """Whatever the seat's policy chooses in each playout."""
    return Candidate(steps=((at.game.choice, UNANSWERED),))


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

    def goals_after(self, candidate: Candidate) -> list[Goal]:
        return self.goals

    @property
    def unseen(self) -> np.ndarray:
        """The copies of each card."""
        _counter_for(self.at.protocol.count_unseen)(counts := Counts(), self.view)
        return np.asarray(counts.of)

    def experts_move(self, at: Stepper) -> int:
        """Here, or later in a candidate."""
        return at.ask(shared_policy("expert", self.rules))


@functools.cache
def _counter_for(count_unseen: Any) -> Callable[[Counts, Any], None]:
    @kernel_for(count_unseen)
    def count(counts: Counts, view: Any) -> None:
        count_unseen(counts.of, view)

    return count
