"""A decision in mahjong, and its lines in words."""

from collections.abc import Hashable

import numpy as np

from analysis.coaching.decision import Decision, Words, without
from simcore.cards import NAMES
from simcore.engine.seat import NO_MOVE
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import ASK_CALL, ASK_LUCKY, ASK_SWAP
from simcore.melds.fit import least_missing
from simcore.prose import counted
from simcore.simulation.infoset import Line
from simcore.simulation.stepper import Stepper


class TileDecision(Decision):
    laying = ("make mahjong", "makes mahjong")

    @property
    def unseen(self) -> np.ndarray:
        return super().unseen - self.view.put_down

    def in_words(self) -> list[str]:
        table, view, lines = self.view.table, self.view, []
        for who, seat in self._seats.items():
            player, board = table.seats[seat], view.boards[seat]
            parts = [counted(player.score, "point")]
            if seat == self.seat or player.exposed:
                tiles = self._named(view.hand.count if seat == self.seat else player.shown)
                parts += [f"board {self.rules.boards[board].name}", f"holding {tiles}"]
            lines.append(f"{who}: {', '.join(parts)}")
        if self.at.game.choice == ASK_CALL:
            thrower = (table.seat - self.seat) % self.players
            lines.append(f"Thrown by opponent {thrower}: {NAMES[table.thrown]}")
        return [*lines, f"Thrown so far: {self._named(table.dead) or 'nothing'}"]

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

    def in_words(self) -> list[str]:
        made = " ".join(NAMES[tile] for tile in sorted(self._hand_after(self.at, ASK_CALL, 1)))
        own, *rivals = super().in_words()[: self.players]
        return [f"{own.partition('holding')[0]}holding {made}", *rivals]

    def lines(self) -> list[Line]:
        hand = self._hand_after(self.at, ASK_CALL, 1)
        made = [row for row in self.goals if not least_missing(hand, [row], self.rules)[0]]
        return [Line(f"mahjong with {max(made, key=lambda row: row.points)}", ((ASK_CALL, 1),))]
