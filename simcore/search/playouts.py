"""A playout: on one determinization of the hidden cards, make a move and play the round out."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.chance.standings import WinModel, chance_to_win
from simcore.engine.deck import shuffle_ahead
from simcore.engine.log import Log
from simcore.engine.loop import round_loop
from simcore.engine.protocol import Protocol
from simcore.engine.state import BaseState
from simcore.engine.streams import FOR_DECK, address, style_of
from simcore.engine.view import (
    NO_MOVE,
    UNANSWERED,
    BaseView,
    CompiledPolicy,
    Step,
    adopt,
    check_stop,
    forget,
    run_closure,
)
from simcore.jit import (
    Int16,
    Int32,
    Ref,
    Span,
    Struct,
    UInt64,
    call,
    clear,
    copy_start,
    kernel,
    kernel_for,
    scratch,
    section,
)
from simcore.limits import MAX_PLAYERS
from simcore.policies.learned.choice import Learned

_ALIGNED_DRAWS = 32  # that are shuffled before the moves part ways


class Playout(Step):
    """A seat's move, the rest of its candidate if any, and how the round then went."""

    sequel: Span[Step]
    win_chance: float  # the seat's chance to win the game
    rivals_points: Int32
    points: Int16
    turns: Int16  # of all seats
    turns_to_lay: Int16  # further turns; 0 for this one, -1 for never
    turns_to_complete: Int16  # likewise until it could lay, whether it did or not
    laying: Int16  # the set of seats that went on to lay
    out: bool
    stalled: bool
    ends_game: bool


class Lookahead(Struct):
    """How moves are played out and judged. It belongs to one thread."""

    play_out_moves: int
    policies: Annotated[Span[Ref[CompiledPolicy]], MAX_PLAYERS]  # how each seat plays on
    own: Ref[CompiledPolicy]  # and the seat that looks ahead, until the round ends
    memories: Span[int]  # theirs, in equal shares
    win_model: Ref[WinModel]
    no_log: Ref[Log]
    keeps_first: bool  # it plays nothing, and leaves the game in `last` as it was dealt out
    keeps_last: bool
    last: Ref[BaseState]  # the game as the last playout left it


class Search(Learned):
    """What the strategies of `search` read."""

    budget: int  # the most determinizations for one choice
    lookahead: Ref[Lookahead]


class Determinization(Struct):
    """Moves to play out on the same hidden cards, and with the same later draws."""

    key: UInt64  # from which the hidden cards are dealt, unless the true ones are used
    uses_truth: bool  # for training and measuring. No policy may ask for it
    truth: Ref[BaseState]  # the game that the view belongs to
    playouts: Span[Playout]
    lookahead: Ref[Lookahead]


@kernel
def open_playout(game: Any, view: BaseView, sample: Determinization) -> None:
    """Make a seated game in scratch memory safe to play on."""
    lookahead = sample.lookahead
    check_stop(lookahead.policies[0])
    clear(game.rows)
    clear(game.wins)
    game.seat, game.choice = view.seat, sample.playouts[0].choice
    game.recording = game.finished = game.is_unwatched = False
    game.round, game.starter = game.table.round, game.table.starter
    game.turns = game.stalled = 0
    game.aligns_draws, game.log = True, lookahead.no_log
    memory = len(lookahead.memories) // game.players
    for seat in range(game.players):
        player = game.views[seat]
        adopt(player, lookahead.own if seat == view.seat else lookahead.policies[seat])
        address(player.stream, sample.key, 0, seat)
        player.style = player.style if sample.uses_truth else style_of(sample.key, seat)
        player.memory = section(lookahead.memories, seat * memory, memory)
        player.answer, game.scores[seat] = UNANSWERED, game.table.seats[seat].score


def move_player(
    protocol: Protocol,
    determinize: Callable[[Any, Any, Determinization], None],
    score: Callable[[Playout, Any, int], None],
) -> Callable[[Any, Determinization], int]:
    """The one kernel that plays moves out from a position, for a family of games.

    `determinize` makes a whole game of a view, and `score` scores the round that was played.
    """
    state, play_round = protocol.state, round_loop(protocol, _follow_candidate)

    @kernel_for(determinize, score, play_round)
    def play_out_moves(view: Any, sample: Determinization) -> int:
        start, game = scratch(state), scratch(state)
        if sample.uses_truth:
            copy_start(start, sample.truth, sample.truth.size)
            open_playout(start, view, sample)
            address(start.deck.stream, sample.key, 0, FOR_DECK)
            start.deck.unshuffled = start.deck.left
        else:
            determinize(start, view, sample)
        if sample.lookahead.keeps_first:
            copy_start(sample.lookahead.last, start, start.size)
            return 0
        shuffle_ahead(start.deck, min(start.deck.unshuffled & ~3, _ALIGNED_DRAWS))
        for index in range(len(sample.playouts)):
            copy_start(game, start, start.size)
            playout = sample.playouts[index]
            _begin_candidate(game, game.views[view.seat], playout)
            play_round(game, playout.choice)
            score(playout, game, view.seat)
            _judge(playout, game, view.seat, sample.lookahead)
        return 0

    return play_out_moves


@kernel
def _begin_candidate(game: BaseState, view: BaseView, playout: Playout) -> None:
    """The next move of the candidate waits in the view, as its answer."""
    for seat in range(game.players):
        forget(game.views[seat])
    view.choice, view.answer, view.sequel = playout.choice, playout.move, playout.sequel


@kernel
def _follow_candidate(view: BaseView, choice: int) -> int:
    move = view.answer
    if move == UNANSWERED:
        view.choice = choice
        return run_closure(view, view.policy.closures[choice])
    if choice != view.choice:  # a hit on a group that was only guessed
        return NO_MOVE
    view.answer, sequel = UNANSWERED, view.sequel
    if len(sequel):
        view.choice, view.answer = sequel[0].choice, sequel[0].move
        view.sequel = section(sequel, 1, len(sequel) - 1)
    return move


@kernel
def _judge(playout: Playout, game: BaseState, seat: int, lookahead: Lookahead) -> None:
    """Once the round is scored."""
    playout.win_chance = chance_to_win(lookahead.win_model, game, seat)
    playout.turns, playout.ends_game, playout.out = game.turns, game.finished, game.rows[seat].out
    playout.laying = playout.rivals_points = 0
    for other in range(game.players):
        playout.laying |= game.rows[other].laid << other
        playout.rivals_points += game.rows[other].points * (other != seat)
    if lookahead.keeps_last:
        copy_start(lookahead.last, game, game.size)


@kernel
def play_out_truly(
    game: BaseState, playouts: Span[Playout], lookahead: Lookahead, key: UInt64
) -> None:
    """Play out moves of the seat that is to decide, on the cards that are really hidden."""
    sample = scratch(Determinization)
    sample.key, sample.uses_truth, sample.truth = key, True, game
    sample.playouts, sample.lookahead = playouts, lookahead
    call(lookahead.play_out_moves, game.views[game.seat], sample)
