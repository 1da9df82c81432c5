"""`mahjong`."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from simcore.cards import NAMES
from simcore.engine.seat import NO_MOVE
from simcore.games.mahjong.protocol import PROTOCOL
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS, new_game
from simcore.play.advice import Position
from simcore.play.encoding import Encoding
from simcore.play.family import Attempts, Columns, Family
from simcore.play.mahjong import description, restoration
from simcore.play.mahjong.advice import MadeHand, TilePosition
from simcore.play.mahjong.encoding import encoding_of
from simcore.play.mahjong.question import observation_of
from simcore.play.mahjong.scene import scene_of
from simcore.play.mahjong.typed_position import set_up
from simcore.play.position import Data, Description, Fields
from simcore.play.question import Question
from simcore.play.scoreboard import Scoreboard
from simcore.play.stepper import Stepper
from simcore.policies.catalog import Catalog, tuned_numbers, with_learned, with_search
from simcore.policies.learned.mahjong import FEATURES
from simcore.policies.mahjong import greedy
from simcore.policies.mahjong.expert import Weights
from simcore.policies.mahjong.tips import TIPS
from simcore.policies.mahjong.ways import WAYS
from simcore.rules.goals import Board, Goal
from simcore.rules.model import Rules
from simcore.search.mahjong import choices, playouts

_VERBS = {"pass": "pass", "lucky": "set out", "throw": "throw"}
_DECLINED = {"lucky": "keep the rest", "swap": "no swap"}


class Mahjong(Family):
    protocol, ways = PROTOCOL, with_search(with_learned(WAYS, FEATURES), choices)
    choose, inlined, play_out_moves = greedy.choose, "greedy", playouts.play_out_moves
    in_one_go, idle_move = (("pass",), ("lucky",)), "let go"
    round_columns: ClassVar = {"board": "mahjong only: the seat's board, from 1"}
    goal_word, wild_word, holding_word, card_word = "row", "joker", "board", "tile"
    parting, solitaire_policy = "throw", "expert"

    @functools.cached_property
    def catalog(self) -> Catalog:
        numbers = tuned_numbers(Weights, self.rules.base)
        versions, points = {("call", "expert"): 2}, tuple(row.points for row in self.rules.goals)
        return Catalog(self.rules.base, self.ways, numbers, versions, points, FEATURES, TIPS)

    @property
    def expert_cost(self) -> int:
        return math.ceil(1.5 * len(self.rules.goals) / len(self.rules.boards))

    def new_game(self, players: int) -> Any:
        return new_game(self.rules, players)

    def move_text(self, choice: str, move: int, game: Any, after: Callable[[], Any]) -> str:
        if move == NO_MOVE:
            return _DECLINED[choice]
        if choice == "call":
            return "call" if move else "let go"
        if choice == "swap":
            return f"swap with seat {move // LUCKY_TILES} tile {move % LUCKY_TILES}"
        return f"{_VERBS[choice]} {NAMES[move]}"

    def describe(self, game: Any) -> Description:
        return description.describe(game)

    def restore(self, game: Any, fields: Fields) -> None:
        restoration.restore(self.rules, game, fields)

    def _completed(self, board: Scoreboard) -> Scoreboard:
        number = self._likely_round(board.scores) if board.round is None else board.round
        assumed = ("the boards are dealt afresh",)
        return replace(super()._completed(board), round=number, assumed=assumed)

    def _likely_round(self, scores: tuple[int, ...]) -> int:
        """One player scores in a round, and seldom more than our dearest row pays."""
        dearest = max(row.points for row in self.rules.goals)
        wins = sum(math.ceil(score / dearest) for score in scores)
        return max(min(wins, self.rules.rounds - 1), sum(map(bool, scores)))

    @property
    def goal_names(self) -> list[str]:
        return self.rules.goal_labels

    @property
    def goal_columns(self) -> list[dict[str, Any]]:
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
        firsts = np.cumsum([0, *(len(board.rows) for board in self.rules.boards)]).tolist()
        return [
            (board.name, first) for board, first in zip(self.rules.boards, firsts, strict=False)
        ]

    def naming(self, action: str, value: int) -> str:
        return self.rules.boards[value - 1].name if action == "board" else ""

    def attempts(self, rounds: Columns) -> Attempts:
        sizes, board = (
            np.array([len(board.rows) for board in self.rules.boards]),
            rounds["board"] - 1,
        )
        rows, place = np.nonzero(np.arange(sizes.max()) < sizes[board, None])
        made = rounds["laid"][rows] & (place == rounds["phase"][rows] - 1)
        return rows, (np.cumsum(sizes) - sizes)[board[rows]] + place, made

    def level_tables(self) -> list[Rules]:
        return list(map(self.alone, self.rules.goals))

    def alone(self, goal: Goal) -> Rules:
        return replace(self.rules, boards=(Board("", (goal,)),) * PLAYERS)

    def encoding(self, players: int) -> Encoding:
        return encoding_of(self.rules)

    def position_at(self, stepper: Stepper) -> Position:
        return TilePosition(stepper, self)

    def position_of(self, question: Question) -> Position:
        seen = observation_of(question, self)
        wider = self if seen.rules == self.rules else Mahjong(seen.rules)
        position = TilePosition if not seen.is_made else MadeHand
        return position(set_up(wider, seen), self)

    def scene(self, seen: Data) -> list[str]:
        return scene_of(self.rules, seen)
