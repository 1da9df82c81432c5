"""The rows that a run with forks leaves: their facts by name, and their moves as text."""

from typing import Any

import numpy as np

from simcore.cards import NAMES
from simcore.engine.choices import Argument, Choice
from simcore.errors import InputError, quoted, suggestion
from simcore.games import protocol_of
from simcore.rules.model import Rules
from simcore.simulation.forks import WHOLE
from simcore.tips.tip import facts_of

FIRST, OTHER = "first", "other"  # the two answers in a row


def position_fact(rows: np.ndarray, name: str, rules: Rules) -> np.ndarray:
    return rows["facts"][:, list(facts_of(rules).of_position).index(name)]


def move_fact(rows: np.ndarray, answer: str, name: str, choice: str, rules: Rules) -> np.ndarray:
    """For rows of one choice. It is 0 where that answer declines."""
    return rows[answer]["facts"][:, list(facts_of(rules).of_moves(choice)).index(name)]


def declines(rows: np.ndarray, answer: str) -> np.ndarray:
    return rows[answer]["item"] < 0


class Columns:
    """Those of the facts, for the situations of some choices.

    A fact of a move is that of the first answer, or of the other if the first declines. It has the
    prefix `move_` where a fact of the position has its name.
    """

    def __init__(self, rules: Rules, choices: list[str]) -> None:
        self._rules, facts = rules, facts_of(rules)
        self._of_moves = {
            f"move_{name}" if name in facts.of_position else name: name
            for choice in choices
            for name in facts.of_moves(choice)
        }
        self._choices, self.names = choices, [*facts.of_position, *self._of_moves]

    def require(self, name: str) -> str:
        if name not in self.names:
            raise InputError(
                f"There is no fact {quoted(name)} here. {suggestion(name, self.names)}"
            )
        return name

    def values(self, rows: np.ndarray, column: str, answer: str = "") -> np.ndarray:
        if column not in self._of_moves:
            return position_fact(rows, column, self._rules)
        name, found = self._of_moves[column], np.zeros(len(rows), np.int32)
        for choice in (c for c in self._choices if name in facts_of(self._rules).of_moves(c)):
            first, other = (
                move_fact(rows, each, name, choice, self._rules) for each in (FIRST, OTHER)
            )
            own = other if answer == OTHER else np.where(declines(rows, FIRST), other, first)
            is_its = rows["choice"] == protocol_of(self._rules).choice_names.index(choice)
            found = np.where(is_its, own, found)
        return found

    def table_of(self, rows: np.ndarray) -> dict[str, Any]:
        """As docs/data.md describes it."""
        names = np.array(protocol_of(self._rules).choice_names)
        table = {key: rows[key] for key in ("game", "round", "seat")} | {
            "choice": names[rows["choice"]]
        }
        table |= {"move": self._moves(rows, FIRST), "usual_move": self._moves(rows, OTHER)}
        table["difference"] = rows["difference"] / WHOLE
        table |= {name: self.values(rows, name) for name in self.names if name not in table}
        return table | {
            f"usual_{name}": self.values(rows, column, OTHER)
            for column, name in self._of_moves.items()
        }

    def _moves(self, rows: np.ndarray, answer: str) -> np.ndarray:
        choices, codes = protocol_of(self._rules).choices, 128 * rows["choice"].astype(int)
        kinds, kind = np.unique(codes + rows[answer]["item"] + 1, return_inverse=True)
        return np.array([_move_text(choices[k // 128], k % 128 - 1) for k in kinds.tolist()], str)[
            kind
        ]


def _move_text(choice: Choice, item: int) -> str:
    """A lay is not spelt out, nor where a card is hit."""
    if item < 0 and choice.decline:
        return choice.decline.text
    match choice.argument:
        case Argument.CARD | Argument.CARD_ON_GROUP:
            return f"{choice.verb.text} {NAMES[item]}"
        case Argument.SEAT:
            return f"{choice.verb.text} seat {item}"
        case Argument.PHASE:
            return f"{choice.verb.text} phase {item}"
    return choice.verb.text
