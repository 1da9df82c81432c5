"""A decision in mahjong, and its candidates in words."""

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
from simcore.simulation.infoset import Candidate, Steps
from simcore.simulation.stepper import Stepper


class TileDecision(Decision):
    laying = ("make mahjong", "makes mahjong")

    @property
    def unseen(self) -> np.ndarray:
        return super().unseen - self.view.put_down

    def candidates(self, opening: Steps = ()) -> list[Candidate]:
        game = self.at.game
        is_barred = game.choice == ASK_CALL and not possible_callers(game) >> self.seat & 1
        return super().candidates(((ASK_CALL, 0),) if is_barred else opening)

    def words_for(self, at: Stepper, move: Move) -> Words:
        if at.game.choice == ASK_CALL:
            tile = NAMES[at.game.table.thrown]
            return (f"let {tile} go", "") if move.declines else ("call", tile)
        if at.game.choice == ASK_LUCKY and move.declines:
            return ("" if at.game.put_down[self.seat] > self.view.put_down.sum() else "keep", "all")
        return super().words_for(at, move)

    def hand_after(self, at: Stepper, move: Move) -> list[int]:
        is_call = at.game.choice == ASK_CALL and not move.declines
        return self._with_thrown() if is_call else super().hand_after(at, move)

    def _with_thrown(self) -> list[int]:
        return [*self.hand_at(self.at), self.at.game.table.thrown]

    def mark_of(self, at: Stepper, move: Move) -> Hashable:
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

    def candidates(self, opening: Steps = ()) -> list[Candidate]:
        hand = self._with_thrown()
        made = [row for row in self.goals if not least_missing(hand, [row], self.rules)[0]]
        return [
            Candidate(
                f"mahjong with {max(made, key=lambda row: row.points)}",
                ((ASK_CALL, 1),),
                tuple(hand),
            )
        ]
