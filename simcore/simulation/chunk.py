"""Play one deal after another into a log, and keep the sums that a summary needs."""

import functools
from typing import Annotated, Any

from simcore.engine.log import Moments
from simcore.engine.loop import round_loop
from simcore.engine.protocol import Protocol
from simcore.engine.state import BaseState, DealOverride, Start, is_over
from simcore.engine.steps import NO_SEATS, Steps, begin_from, play_on
from simcore.engine.streams import key_of
from simcore.engine.view import CompiledPolicy, adopt, check_stop, forget
from simcore.jit import Int8, Ref, Span, Struct, call, clear, kernel, kernel_for
from simcore.jit.kernel import address_of
from simcore.limits import MAX_DECK, MAX_PLAYERS, MAX_ROUNDS, MAX_TURNS

MOST_EVENTS_IN_GAME = MAX_ROUNDS * (4 * MAX_TURNS + 2 * MAX_DECK)
MOST_MOVES_IN_GAME = 2 * MOST_EVENTS_IN_GAME


class Lineup(Struct):
    """Who sits where in one of the games on a deal."""

    compiled: Annotated[Span[Ref[CompiledPolicy]], MAX_PLAYERS]
    policies: Annotated[Span[Int8], MAX_PLAYERS]
    deal_override: DealOverride  # whose seat is the rotation


class Totals(Struct):
    rounds: Moments
    turns: Moments
    stalled: Moments
    unfinished: Moments
    wins: Annotated[Span[Moments], MAX_PLAYERS]
    scores: Annotated[Span[Moments], MAX_PLAYERS]


class Chunk(Struct):
    game: Ref[BaseState]
    start: Start
    play_game: int
    play_logged: int  # in its place, for moves that are logged or scripted; it takes the chunk
    steps: Steps
    lineups: Span[Lineup]  # game g is on deal g // len(lineups)
    score_sign: int
    seed: int
    deal: int
    last_deal: int
    row_room: int  # a chunk ends once the log has this many rows
    event_room: int
    totals: Totals
    goals: Span[Moments]


@functools.cache
def game_loop(protocol: Protocol, choose: Any, take_rules: Any) -> int:
    """The address of a kernel that plays a whole game, for `Chunk.play_game`."""
    play_round = round_loop(protocol, choose)
    begin, deal, score = protocol.begin, protocol.deal, protocol.score

    @kernel_for(play_round, take_rules)
    def play_game(game: Any, start: Start) -> int:
        take_rules()
        begin(game, start)
        while not is_over(game):
            check_stop(game.views[0].policy)
            play_round(game, deal(game))
            score(game)
        return 0

    return address_of(play_game, protocol.state, Start)


@kernel
def play_logged(chunk: Chunk) -> int:
    begin_from(chunk.steps, chunk.game, chunk.start)
    play_on(chunk.steps, chunk.game, NO_SEATS)
    return 0


@kernel
def _add(moments: Moments, x: int, y: int) -> None:
    moments.x += x
    moments.y += y
    moments.xx += x * x
    moments.xy += x * y
    moments.yy += y * y


@kernel
def _count_game(chunk: Chunk, game: BaseState) -> None:
    totals, log, rounds = chunk.totals, game.log, game.round - chunk.start.round
    _add(totals.rounds, rounds, 1)
    _add(totals.turns, game.turns, 1)
    _add(totals.stalled, game.stalled, rounds)
    _add(totals.unfinished, 1 - game.finished, 1)
    for seat in range(game.players):
        _add(totals.wins[seat], game.wins[seat], 1)
        _add(totals.scores[seat], game.scores[seat], 1)
    for goal in range(len(chunk.goals)):
        _add(chunk.goals[goal], log.made[goal], log.tried[goal])


@kernel
def _standing(chunk: Chunk, game: BaseState, seat: int) -> int:
    """Higher is better: a win, then the phases behind the seat, then its score."""
    ahead = (game.wins[seat] > 0) << 8 | game.log.progress[seat]
    return (ahead << 32) + chunk.score_sign * game.scores[seat]


@kernel
def _log_game(chunk: Chunk, game: BaseState, lineup: Lineup) -> None:
    log = game.log
    row = log.games[log.game_count]
    row.game, row.deal, row.rotation = game.number, chunk.deal, lineup.deal_override.seat
    row.rounds, row.turns, row.stalled = game.round, game.turns, game.stalled
    row.finished = game.finished
    log.game_count += 1
    for seat in range(game.players):
        player = log.players[log.player_count]
        player.game, player.seat, player.policy = game.number, seat, lineup.policies[seat]
        player.score, player.win = game.scores[seat], game.wins[seat]
        player.phases_made, player.rank = log.phases_made[seat], 1
        for other in range(game.players):
            player.rank += _standing(chunk, game, other) > _standing(chunk, game, seat)
        log.player_count += 1


@kernel
def seat_lineup(chunk: Chunk, game: BaseState, index: int) -> None:
    game.key = key_of(chunk.seed, chunk.deal)
    game.deal_override = chunk.lineups[index].deal_override
    game.number = chunk.deal * len(chunk.lineups) + index
    for seat in range(game.players):
        adopt(game.views[seat], chunk.lineups[index].compiled[seat])
        forget(game.views[seat])
    clear(game.log.tried)
    clear(game.log.made)
    clear(game.log.phases_made)


@kernel
def play_chunk(chunk: Chunk) -> None:
    """Play from `deal` on, until `last_deal` is done or the log is full."""
    game, log = chunk.game, chunk.game.log
    log.game_count = log.player_count = log.round_count = log.event_count = log.move_count = 0
    log.situation_count = 0
    while chunk.deal <= chunk.last_deal:
        if (
            max(log.round_count, log.player_count, 8 * log.situation_count) >= chunk.row_room
            or log.event_count + log.move_count >= chunk.event_room
        ):
            return
        for index in range(len(chunk.lineups)):
            seat_lineup(chunk, game, index)
            if chunk.play_logged:
                call(chunk.play_logged, chunk)
            else:
                call(chunk.play_game, game, chunk.start)
            _log_game(chunk, game, chunk.lineups[index])
            _count_game(chunk, game)
        chunk.deal += 1
