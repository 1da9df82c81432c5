"""The general loop: a protocol's kernels by address, so that it is compiled once for all games."""

import functools
from typing import Any

from simcore.engine.log import Log
from simcore.engine.protocol import BETWEEN_ROUNDS, GAME_OVER, ROUND_OVER, Moves, Protocol
from simcore.engine.state import BaseState, Start, is_over
from simcore.engine.streams import key_of
from simcore.engine.view import DEFERRED, ask, check_stop
from simcore.jit import Struct, call, clear, kernel, scratch
from simcore.jit.kernel import Build
from simcore.limits import MAX_ROUNDS
from simcore.rules.model import Rules

NO_LOG = Log()
NO_SEATS, ALL_SEATS = 0, -1


class Steps(Struct):
    begin: int
    deal: int
    apply: int
    score: int
    list_moves: int


def step_builds(protocol: Protocol) -> dict[str, Build]:
    state = protocol.state
    return {
        "begin": Build(protocol.begin, (state, Start)),
        "deal": Build(protocol.deal, (state,)),
        "apply": Build(protocol.apply, (state, int, int)),
        "score": Build(protocol.score, (state,)),
        "list_moves": Build(protocol.list_moves, (protocol.view, int, Moves)),
    }


@functools.cache
def steps_of(protocol: Protocol) -> Steps:
    return Steps(**{name: build.compiled() for name, build in step_builds(protocol).items()})


def unlogged_game(protocol: Protocol, rules: Rules, players: int) -> Any:
    game = protocol.new_game(rules, players)
    game.log = NO_LOG
    return game


@kernel
def begin_from(steps: Steps, game: BaseState, start: Start) -> None:
    clear(game.rows)
    call(steps.begin, game, start)
    game.choice = BETWEEN_ROUNDS


@kernel
def begin_game(steps: Steps, game: BaseState, seed: int, number: int) -> None:
    start = scratch(Start)
    clear(start)
    game.key, game.number = key_of(seed, number), number
    begin_from(steps, game, start)


@kernel
def make_move(steps: Steps, game: BaseState, move: int) -> None:
    game.choice = call(steps.apply, game, game.choice, move)


@kernel
def make_logged_move(steps: Steps, game: BaseState, move: int) -> None:
    log = game.log
    if len(log.moves):
        log.moves[log.move_count] = move
        log.move_count += 1
    make_move(steps, game, move)


@kernel
def play_on(steps: Steps, game: BaseState, waiting: int, rounds: int = MAX_ROUNDS) -> None:
    """Until a waiting seat is to decide, a policy defers, or so many rounds in all are scored."""
    while game.choice != GAME_OVER:
        if game.choice == ROUND_OVER:
            call(steps.score, game)
            game.choice = GAME_OVER if is_over(game) else BETWEEN_ROUNDS
        elif game.choice == BETWEEN_ROUNDS:
            if game.round >= rounds:
                return
            game.choice = call(steps.deal, game)
        elif waiting >> game.seat & 1:
            return
        else:
            view = game.views[game.seat]
            check_stop(view.policy)
            if ask(view, game.choice) == DEFERRED:
                return
            make_logged_move(steps, game, view.answer)
