"""A playout: on one determinization of the hidden cards, make a move and play the round out."""

from typing import Any

from simcore.engine.seat import (
    NO_MOVE,
    UNANSWERED,
    CompiledPolicy,
    Determinization,
    Playout,
    Seat,
    adopt,
    check_stop,
)
from simcore.engine.state import BaseState
from simcore.engine.streams import RandomStream, address, key_of, next_word
from simcore.jit import Ref, Span, Struct, UInt64, call, clear, copy, kernel, scratch, section
from simcore.search.win_chance import chance_to_win


class Playouts(Struct):
    """Every move on each of many determinizations, one after another."""

    player: Ref[Seat]
    seed: int
    first: int  # the number of the first determinization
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
def begin_line(view: Seat, playout: Playout) -> None:
    """The next move of the line waits in the view, as its answer."""
    view.choice, view.answer, view.policy.sequel = playout.choice, playout.move, playout.sequel


@kernel
def follow_line(view: Seat, choice: int) -> int:
    move, sequel = view.answer, view.policy.sequel
    if move == UNANSWERED:
        view.choice = choice
        return call(view.policy.kernels[choice], view)
    if choice != view.choice:  # a hit on a group that was only guessed
        return NO_MOVE
    view.answer = UNANSWERED
    if len(sequel):
        view.choice, view.answer = sequel[0].choice, sequel[0].move
        view.policy.sequel = section(sequel, 1, len(sequel) - 1)
    return move


@kernel
def judge(playout: Playout, game: BaseState, view: Seat) -> None:
    """Once the round is scored."""
    playout.merit = chance_to_win(view.policy.win_model, game, view.seat)
    playout.turns, playout.ends_game, playout.out = (
        game.turns,
        game.finished,
        game.rows[view.seat].out,
    )
    playout.laying = playout.rivals_points = 0
    for seat in range(game.players):
        playout.laying |= game.rows[seat].laid << seat
        playout.rivals_points += game.rows[seat].points * (seat != view.seat)


@kernel
def run_playouts(playouts: Playouts) -> None:
    sample, stream = scratch(Determinization), scratch(RandomStream)
    for number in range(len(playouts.results) // playouts.moves):
        address(stream, key_of(playouts.seed, playouts.first + number), 0, 0)
        sample.key = next_word(stream)
        sample.playouts = section(playouts.results, number * playouts.moves, playouts.moves)
        call(playouts.player.policy.play_out_moves, playouts.player, sample)
