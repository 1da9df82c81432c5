"""All that the rest of the project knows of a kind of game."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from simcore.engine.protocol import Protocol
from simcore.engine.seat import ask
from simcore.errors import InputError
from simcore.play.encoding import Encoding
from simcore.play.position import Data, Description, Fields
from simcore.play.question import Question
from simcore.play.scoreboard import Scoreboard
from simcore.policies.catalog import Catalog, Ways
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules

Columns = Mapping[str, np.ndarray]
Attempts = tuple[np.ndarray, np.ndarray, np.ndarray]


class Family(ABC):
    """One for each rule set. Only the abstract parts are needed to play, simulate and compare."""

    protocol: ClassVar[Protocol]
    ways: ClassVar[Ways]  # each choice has at least "random" and "greedy"
    choose: ClassVar[Any] = ask  # what the loop is compiled with
    apply_legal: ClassVar[Any] = None  # in place of `apply`, if that gives only legal moves
    inlined: ClassVar[str] = ""  # the policy that is part of that
    play_out_moves: ClassVar[Any] = None  # for search and advice
    situational: ClassVar[tuple[str, ...]] = ()  # choices whose moves' text depends on the position
    # Choices that a seat makes in one go, and learns nothing in between.
    in_one_go: ClassVar[tuple[tuple[str, ...], ...]] = ()
    idle_move: ClassVar[str] = ""  # one that a person is asked for all the time
    round_columns: ClassVar[dict[str, str]] = {}  # its own in the table `rounds`, with meanings

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @functools.cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.rules.base, self.ways)

    def goes_on(self, choice: str, then: str | None) -> bool:
        return any(choice in group and then in group for group in self.in_one_go)

    # Playing.

    @abstractmethod
    def new_game(self, players: int) -> Any:
        """A state with its views laid out, for `begin`."""

    @abstractmethod
    def move_text(self, choice: str, move: int, game: Any, after: Callable[[], Any]) -> str:
        """`after` gives the state once the move is made."""

    @abstractmethod
    def describe(self, game: Any) -> Description:
        """A round in progress, as plain data."""

    @abstractmethod
    def restore(self, game: Any, fields: Fields) -> None:
        """Set a new game to what `describe` gave, or refuse what cannot be."""

    def checked(self, board: Scoreboard) -> Scoreboard:
        """A scoreboard with its gaps filled, unless it is impossible. Every command asks this."""
        rounds, board = self.rules.rounds, self._completed(board)
        if rounds and (board.round or 0) >= rounds:
            raise InputError(
                f"The game is over by then: it has {counted(rounds, 'round')}, counted from 0. For "
                "a head start, give an earlier --round."
            )
        return board

    def _completed(self, board: Scoreboard) -> Scoreboard:
        if board.phases:
            raise InputError(f"In {self.rules.base} nobody is on a phase. Give the scores alone.")
        return board

    @property
    def expert_cost(self) -> int:
        """Roughly that of an expert's turn, against one in Phase 10. It sizes work by default."""
        return 1

    score_sign = 1  # or -1 where points are penalties
    is_race = False  # whether each player works through the phases at their own pace

    # Its words and columns.

    goal_word, wild_word, holding_word, card_word = "phase", "wild", "phase", "card"

    @property
    def own_columns(self) -> list[str]:
        """Those of `round_columns` that these rules fill."""
        return list(self.round_columns)

    @property
    def goal_names(self) -> list[str]:
        return [f"{self.goal_word} {label}" for label in self.rules.goal_labels]

    @property
    def goal_columns(self) -> list[dict[str, Any]]:
        """The columns that name each goal in a table."""
        return [
            {"phase": number, "groups": str(goal)}
            | ({"points": goal.points} if goal.points else {})
            for number, goal in enumerate(self.rules.goals, 1)
        ]

    @property
    def goal_keys(self) -> list[dict[str, Any]]:
        """The values by which the table `rounds` names each goal, and the words for them."""
        return [{"phase": number} for number in range(1, len(self.rules.goals) + 1)]

    @property
    def holdings(self) -> list[tuple[Any, int]]:
        """Each thing that a player may be given for a round, by name, and its first goal."""
        return []

    @property
    def causes_of_stalls(self) -> list[str]:
        """A sentence for each thing in these rules that makes rounds stall."""
        return []

    def heading(self, seats: list[Any]) -> str:
        """What a replay says about a round before its first move, from its rows."""
        return ""

    def naming(self, action: str, value: int) -> str:
        """What the value of an event stands for."""
        return ""

    # For the reports, odds, advice and environments.

    def attempts(self, rounds: Columns) -> Attempts:
        """For each goal open to a seat in a round: the row, the goal, and whether it was made."""
        raise self._lacks("phase report")

    def level_tables(self) -> list[Rules]:
        """Rules under which everybody has the same goal: one set for all, or one for each goal."""
        raise self._lacks("phase report")

    parting: ClassVar[str] = "discard"  # the choice that ends a turn
    solitaire_policy: ClassVar[str] = "greedy"

    def alone(self, goal: Goal) -> Rules:
        """These rules with no other goal."""
        raise self._lacks("solitaire")

    def solitaire_game(self, goal: int) -> Any:
        """A state in which seat 0 can part with cards, and nobody else matters."""
        return self.new_game(4)

    def position_at(self, stepper: Any) -> Any:
        """An `advice.Position` for whoever is to decide."""
        raise self._lacks("advice")

    def position_of(self, question: Question) -> Any:
        """Likewise, from what was typed."""
        raise self._lacks("advice")

    def scene(self, seen: Data) -> list[str]:
        """A seat's observation in lines, for a person who plays."""
        raise self._lacks("play in the terminal")

    def encoding(self, players: int) -> Encoding:
        raise self._lacks("learning environment")

    def _lacks(self, what: str) -> InputError:
        return InputError(f"There is no {what} for {self.rules.base}.")
