"""The tables of mahjong."""

import itertools
from typing import Any

import numpy as np

from simcore.columns.columns import Attempts, Columns, Rounds


class _MahjongColumns(Columns):
    holding_word, wild_word = "board", "joker"

    @property
    def own(self) -> list[str]:
        return ["board"]

    @property
    def of_goals(self) -> list[dict[str, Any]]:
        return [
            {"board": board.name, "row": number, "groups": str(row), "points": row.points}
            for board in self.rules.boards
            for number, row in enumerate(board.rows, 1)
        ]

    @property
    def goal_keys(self) -> list[dict[str, Any]]:
        return [
            {"board": number, "board_name": board.name, "phase": row + 1}
            for number, board in enumerate(self.rules.boards, 1)
            for row in range(len(board.rows))
        ]

    @property
    def holdings(self) -> list[tuple[Any, int]]:
        firsts = itertools.accumulate((len(board.rows) for board in self.rules.boards), initial=0)
        return list(zip((board.name for board in self.rules.boards), firsts, strict=False))

    def attempts(self, rounds: Rounds) -> Attempts:
        sizes, board = np.array([len(each.rows) for each in self.rules.boards]), rounds["board"] - 1
        rows, place = np.nonzero(np.arange(sizes.max()) < sizes[board, None])
        made = rounds["laid"][rows] & (place == rounds["phase"][rows] - 1)
        return rows, (np.cumsum(sizes) - sizes)[board[rows]] + place, made


COLUMNS = _MahjongColumns
