"""The tables of the Phase 10 games."""

from typing import Any

import numpy as np

from simcore.columns.columns import Attempts, Columns, Rounds
from simcore.limits import MAX_PLAYERS
from simcore.rules.model import SHOWN_CARDS


class _RummyColumns(Columns):
    @property
    def own(self) -> list[str]:
        return [f"shown_{place + 1}" for place in range(SHOWN_CARDS) if self.rules.is_quickplay]

    @property
    def holdings(self) -> list[tuple[Any, int]]:
        return [(n + 1, n) for n in range(len(self.rules.phases)) if self.rules.plays_in_order]

    def attempts(self, rounds: Rounds) -> Attempts:
        rows = np.arange(len(rounds["phase"]))
        made = np.where(rounds["laid"], rounds["phase"] - 1, -1)
        if self.rules.is_quickplay:
            rows = np.tile(rows, SHOWN_CARDS)
            goal = np.concatenate([rounds[column] for column in self.own]) - 1
        elif self.rules.any_order and not self.rules.declare_phase:
            is_open = ~_made_before(rounds, made, len(self.rules.phases))
            is_open[:, -1] |= rounds["tiebreak"]
            rows, goal = np.nonzero(is_open)
        else:
            goal = rounds["phase"] - 1
        return rows, goal, goal == made[rows]


def _made_before(rounds: Rounds, made: np.ndarray, phases: int) -> np.ndarray:
    _, player = np.unique(rounds["game"] * MAX_PLAYERS + rounds["seat"], return_inverse=True)
    made_in = np.full((player.max() + 1, phases), np.iinfo(np.int16).max, np.int16)
    regular = (made >= 0) & ~rounds["tiebreak"]
    made_in[player[regular], made[regular]] = rounds["round"][regular]
    return made_in[player] < rounds["round"][:, None]


COLUMNS = _RummyColumns
