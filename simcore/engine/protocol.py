"""The protocol: the few kernels through which everything plays any game.

A game is a value. Who is to decide, and what, stands in its state, so play can stop after any move
and go on from a copy:

    begin(game, start)
    while not is_over(game):
        choice = deal(game)
        while choice != ROUND_OVER:
            choice = apply(game, choice, a move from list_moves(view, choice, moves))
        score(game)
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.engine.choices import Choice
from simcore.engine.faces import contains
from simcore.engine.scoreboard import Scoreboard, scores_alone
from simcore.engine.state import BaseState, Start
from simcore.engine.view import BaseView
from simcore.jit import Span, Struct, each, kernel
from simcore.rules.model import Rules

# In place of a choice.
ROUND_OVER, GAME_OVER, BETWEEN_ROUNDS = -1, -2, -3


class IllegalMove(Exception):
    """A user's policy has answered against the rules. The game is as it was."""


class Moves(Struct):
    codes: Span[int]
    count: int  # which goes on counting once `codes` is full


@dataclass(frozen=True, eq=False)
class Protocol:
    choices: tuple[Choice, ...]  # in the order in which they tend to follow
    state: type[BaseState]
    view: type[BaseView]  # one seat's observation, which is all that a policy is given
    new_game: Callable[[Rules, int], Any]  # for so many players, in Python; the rest are kernels
    begin: Callable[[Any, Start], int]
    deal: Callable[[Any], int]  # sets `seat`, and returns the choice
    list_moves: Callable[[Any, int, Moves], int]  # for a view and a choice
    is_legal: Callable[[Any, int, int], bool]  # of a view, a choice and any integer
    apply: Callable[[Any, int, int], int]  # a legal move; as `deal`
    score: Callable[[Any], int]
    redeal: Callable[[Any, int, Any], int]  # all that a seat cannot see, from a key; as `deal`
    count_unseen: Any = None  # of each card, into some counts, for a view
    # A scoreboard with its gaps filled, unless it is impossible.
    completed: Callable[[Rules, Scoreboard], Scoreboard] = scores_alone

    @functools.cached_property
    def choice_names(self) -> tuple[str, ...]:
        return tuple(choice.name for choice in self.choices)

    def choice_named(self, name: str) -> Choice:
        return self.choices[self.choice_names.index(name)]

    def choices_under(self, rules: Rules) -> tuple[Choice, ...]:
        return tuple(
            each for each in self.choices if not each.switch or getattr(rules, each.switch)
        )

    def asked_under(self, rules: Rules) -> tuple[str, ...]:
        return tuple(choice.name for choice in self.choices_under(rules))


@kernel
def add_move(moves: Moves, move: int) -> None:
    if moves.count < len(moves.codes):
        moves.codes[moves.count] = move
    moves.count += 1


@kernel
def or_none(members: int, may_decline: bool) -> int:
    """A set of moves in which NO_MOVE has a place too: move m is member m + 1."""
    return members << 1 | may_decline


@kernel
def add_moves(moves: Moves, options: int) -> None:
    for member in each(options):
        add_move(moves, member - 1)


@kernel
def is_among(options: int, move: int) -> bool:
    return contains(options, move + 1)
