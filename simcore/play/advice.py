"""A position that is known only as one player sees it, and playing moves out from there."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from simcore.engine.protocol import Moves
from simcore.engine.seat import Playout
from simcore.engine.streams import address, key_of
from simcore.errors import InputError
from simcore.jit import kernel
from simcore.play.family import Family
from simcore.play.position import counts_of
from simcore.play.win_model import even_model, win_model_of
from simcore.policies.compiled import add_playouts, built_in
from simcore.rules.goals import Goal
from simcore.search.playouts import Playouts, run_playouts

LAY, OUT = "chance to lay the phase in this round", "chance to go out in this round"
POINTS = "points scored in this round"
_NEVER_STOP = np.zeros(1, bool)


@dataclass(frozen=True)
class Option:
    text: str
    choice: int
    move: int
    hand: list[int]  # afterwards


@kernel
def _play_out(playouts: Playouts, seed: int, block: int) -> None:
    address(playouts.stream, key_of(seed, block), 0, 0)
    run_playouts(playouts)


class Position(ABC):
    """Seat 0 is the player who asks. Only its own view is filled in."""

    unit: str = POINTS
    settled: tuple[str, float] | None = None  # the move and its value, where nothing is in doubt
    has_laid = False
    counts_penalties = False
    can_go_out = False  # as something other than completing the goal
    points_so_far = going_out_bonus = 0.0

    def __init__(self, family: Family, players: int, goals: list[Goal], placed: list[int]) -> None:
        self.family, self.rules, self.goals = family, family.rules, goals
        self.game = family.new_game(players)
        self.view = self.game.views[0]
        self.unseen = np.array(self.rules.copies) - counts_of(placed)
        self.view.policy = built_in("expert", family.protocol, family.catalog, _NEVER_STOP)
        self.view.policy.model = self.view.policy.kernels

    def judged_by(self, family: Family | None) -> Self:
        """By the chance to win under some rules. With none, only a game's end counts."""
        players, own = self.game.players, self.family
        model = win_model_of(family, players, _NEVER_STOP) if family else even_model()
        add_playouts(self.view.policy, own.protocol, own.play_out_moves, model)
        return self

    @abstractmethod
    def options(self, names: dict[int, str]) -> list[Option]:
        """The open moves, in the user's own names for the cards."""

    def require_cards_to_draw(self, count: int) -> None:
        if count < 1:
            raise InputError("That leaves too few cards to draw from. Name fewer as seen or laid.")

    def legal(self, choice: int) -> list[int]:
        moves, self.game.choice = Moves(codes=np.zeros(64, np.int64)), choice
        self.family.protocol.list_moves(self.game, moves)
        return np.asarray(moves.codes)[: moves.count].tolist()

    def partings(self, choice: int, verb: str, hand: list[int], names: Any) -> list[Option]:
        """One for each card that the user can tell from the others."""
        distinct = {names[card]: card for card in self.legal(choice)}
        return [
            Option(f"{verb} {name}", choice, card, without(hand, card))
            for name, card in distinct.items()
        ]

    def play_out(self, options: list[Option], samples: int, seed: int, block: int) -> np.ndarray:
        """Playouts by determinization and option. Safe in several threads."""
        results = Playout.array(samples * len(options))
        grid = results.reshape(samples, len(options))
        grid["choice"] = [option.choice for option in options]
        grid["move"] = [option.move for option in options]
        _play_out(Playouts(player=self.view, moves=len(options), results=results), seed, block)
        return grid


def without(hand: list[int], card: int) -> list[int]:
    return [held for at, held in enumerate(hand) if at != hand.index(card)]
