"""A protocol's kernels by address, so that a loop over them is compiled once for all games."""

import functools
from typing import Any

from simcore.engine.protocol import GAME_OVER, ROUND_OVER, Moves, Protocol
from simcore.engine.records import Log
from simcore.engine.seat import ask
from simcore.engine.state import BaseState, Start, is_over
from simcore.engine.streams import key_of
from simcore.jit import Struct, call, clear, kernel, scratch
from simcore.jit.kernel import address_of
from simcore.play.family import Family

NO_LOG = Log()


class Steps(Struct):
    begin: int
    deal: int
    apply: int
    score: int
    list_moves: int


@functools.cache
def steps_of(protocol: Protocol) -> Steps:
    state = protocol.state
    return Steps(
        begin=address_of(protocol.begin, state, Start),
        deal=address_of(protocol.deal, state),
        apply=address_of(protocol.apply, state, int, int),
        score=address_of(protocol.score, state),
        list_moves=address_of(protocol.list_moves, state, Moves),
    )


def unlogged_game(family: Family, players: int) -> Any:
    game = family.new_game(players)
    game.log = NO_LOG
    return game


@kernel
def begin_game(steps: Steps, game: BaseState, seed: int, number: int) -> None:
    start = scratch(Start)
    clear(start)
    game.key, game.number = key_of(seed, number), number
    call(steps.begin, game, start)


@kernel
def make_move(steps: Steps, game: BaseState, move: int) -> None:
    game.choice = call(steps.apply, game, game.choice, move)


@kernel
def next_round(steps: Steps, game: BaseState) -> None:
    """Score a round that is over, and deal again unless that ends the game."""
    call(steps.score, game)
    game.choice = GAME_OVER if is_over(game) else call(steps.deal, game)


@kernel
def finish_round(steps: Steps, game: BaseState) -> None:
    """Each seat's own policy plays on from the pending choice, and the round is scored."""
    while game.choice != ROUND_OVER:
        make_move(steps, game, ask(game.views[game.seat], game.choice))
    call(steps.score, game)
