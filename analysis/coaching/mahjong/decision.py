"""A decision in mahjong, and its lines in words."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from analysis.coaching.advice.decision import Decision, Words, without
from analysis.coaching.screen import Screen, screen_of
from simcore.cards import NAMES
from simcore.engine.seat import NO_MOVE
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import ASK_CALL, ASK_LUCKY, ASK_SWAP
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards
from simcore.notation.position import Holding
from simcore.simulation.infoset import Line
from simcore.simulation.stepper import Stepper


class TileDecision(Decision):
    laying = ("make mahjong", "makes mahjong")

    @property
    def unseen(self) -> np.ndarray:
        return super().unseen - self.view.put_down

    def lines(self) -> list[Line]:
        game = self.at.game
        if game.choice == ASK_CALL and not possible_callers(game) >> self.seat & 1:
            return [line for line in super().lines() if line.steps == ((ASK_CALL, 0),)]
        return super().lines()

    def _words(self, at: Stepper, choice: int, move: int) -> Words:
        if choice == ASK_CALL:
            tile = NAMES[at.game.table.thrown]
            return ("call", tile) if move else (f"let {tile} go", "")
        if choice == ASK_LUCKY and move == NO_MOVE:
            return ("" if at.game.put_down[self.seat] > self.view.put_down.sum() else "keep", "all")
        verb, _, rest = at.move_of(move).rpartition(" ")
        return verb, rest

    def _hand_after(self, at: Stepper, choice: int, move: int) -> list[int]:
        hand = self.hand_at(at)
        if choice == ASK_CALL:
            return [*hand, at.game.table.thrown] if move else hand
        return hand if choice == ASK_SWAP or move == NO_MOVE else without(hand, move)

    def _mark(self, at: Stepper, choice: int, move: int) -> Hashable:
        return move if choice == ASK_SWAP else None


DECISION = TileDecision


class MadeHand(TileDecision):
    """Eight tiles that make mahjong leave no choice."""

    has_laid = True

    def screen(self) -> Screen:
        position: Any = self.position.copy()
        position.seats[self.seat].hand = Holding(self._hand_after(self.at, ASK_CALL, 1))
        position.choice, position.dead = "throw", Cards(position.dead[1:])
        return screen_of(position, self.voice)

    def lines(self) -> list[Line]:
        hand = self._hand_after(self.at, ASK_CALL, 1)
        made = [row for row in self.goals if not least_missing(hand, [row], self.rules)[0]]
        return [
            Line(
                f"mahjong with {max(made, key=lambda row: row.points)}",
                ((ASK_CALL, 1),),
                tuple(hand),
            )
        ]
