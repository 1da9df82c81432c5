"""A decision in mahjong, and its lines in words."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from analysis.coaching.advice.decision import Decision, Words
from analysis.coaching.screen import Screen, screen_of
from simcore.cards import NAMES
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_SWAP
from simcore.games.mahjong.legal import possible_callers
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards
from simcore.notation.moves import Move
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

    def _words(self, at: Stepper, move: Move) -> Words:
        if at.game.choice == ASK_CALL:
            tile = NAMES[at.game.table.thrown]
            return (f"let {tile} go", "") if move.declines else ("call", tile)
        if at.game.choice == ASK_LUCKY and move.declines:
            return ("" if at.game.put_down[self.seat] > self.view.put_down.sum() else "keep", "all")
        return super()._words(at, move)

    def _hand_after(self, at: Stepper, move: Move) -> list[int]:
        is_call = at.game.choice == ASK_CALL and not move.declines
        return self._with_thrown() if is_call else super()._hand_after(at, move)

    def _with_thrown(self) -> list[int]:
        return [*self.hand_at(self.at), self.at.game.table.thrown]

    def _mark(self, at: Stepper, move: Move) -> Hashable:
        return move.code if at.game.choice == ASK_SWAP else None


DECISION = TileDecision


class MadeHand(TileDecision):
    """Eight tiles that make mahjong leave no choice."""

    has_laid = True

    def screen(self) -> Screen:
        position: Any = self.position.copy()
        position.seats[self.seat].hand = Holding(self._with_thrown())
        position.choice, position.dead = "throw", Cards(position.dead[1:])
        return screen_of(position, self.formatter)

    def lines(self) -> list[Line]:
        hand = self._with_thrown()
        made = [row for row in self.goals if not least_missing(hand, [row], self.rules)[0]]
        return [
            Line(
                f"mahjong with {max(made, key=lambda row: row.points)}",
                ((ASK_CALL, 1),),
                tuple(hand),
            )
        ]
