"""A playout: on one determinization of the hidden cards, make a move and play the round out."""

from typing import Any

from simcore.engine.seat import (
    UNANSWERED,
    CompiledPolicy,
    Determinization,
    Playout,
    Seat,
    adopt,
    check_stop,
)
from simcore.engine.streams import RandomStream, address, next_word
from simcore.jit import Ref, Span, Struct, UInt64, call, clear, copy, kernel, scratch, section


class Playouts(Struct):
    """Every move on each of many determinizations, one after another."""

    player: Ref[Seat]
    stream: RandomStream
    moves: int
    results: Span[Playout]


@kernel
def open_playout(game: Any, model: CompiledPolicy, view: Seat, key: UInt64) -> None:
    """Make a seated game in scratch memory safe to play on, by the seat's model of everybody."""
    check_stop(view.policy)
    copy(model.kernels, view.policy.model)
    copy(model.numbers, view.policy.numbers)
    model.inlined, model.stakes, model.chances = 0, view.policy.stakes, view.policy.chances
    clear(game.rows)
    clear(game.wins)
    game.seat, game.recording, game.finished = view.seat, False, False
    game.round, game.starter = game.table.round, game.table.starter
    game.turns = game.stalled = 0
    game.aligns_draws, game.log = True, view.policy.no_log
    for seat in range(game.players):
        adopt(game.views[seat], model)
        address(game.views[seat].stream, key, 0, seat)
        game.views[seat].answer, game.scores[seat] = UNANSWERED, game.table.seats[seat].score


@kernel
def ask_after_first(view: Seat, choice: int) -> int:
    """The move that a playout begins with waits in the view, as its answer."""
    move, view.answer, view.choice = view.answer, UNANSWERED, choice
    return call(view.policy.kernels[choice], view) if move == UNANSWERED else move


@kernel
def run_playouts(playouts: Playouts) -> None:
    sample = scratch(Determinization)
    for first in range(0, len(playouts.results), playouts.moves):
        sample.key = next_word(playouts.stream)
        sample.playouts = section(playouts.results, first, playouts.moves)
        call(playouts.player.policy.play_out_moves, playouts.player, sample)
