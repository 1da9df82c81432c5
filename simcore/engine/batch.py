"""Play one deal after another into a log, and keep the sums that a summary needs."""

from typing import Annotated

from simcore.engine.dice import key_of
from simcore.engine.match import Lineup, Match
from simcore.engine.records import Log, Moments
from simcore.jit import Ref, Row, Struct, call, clear, kernel
from simcore.limits import MAX_PLAYERS


class Totals(Struct):
    rounds: Moments
    turns: Moments
    stalled: Moments
    unfinished: Moments
    wins: Annotated[Row[Moments], MAX_PLAYERS]
    scores: Annotated[Row[Moments], MAX_PLAYERS]


class Batch(Struct):
    match: Ref[Match]
    play_game: int
    lineups: Row[Lineup]  # game g is on deal g // len(lineups)
    seed: int
    deal: int
    last_deal: int
    row_room: int  # a batch ends once the log has this many rows
    event_room: int
    totals: Totals
    goals: Row[Moments]


@kernel
def _add(moments: Moments, x: int, y: int) -> None:
    moments.x += x
    moments.y += y
    moments.xx += x * x
    moments.xy += x * y
    moments.yy += y * y


@kernel
def _count_game(batch: Batch, match: Match) -> None:
    totals, log = batch.totals, match.log
    _add(totals.rounds, match.round, 1)
    _add(totals.turns, match.turns, 1)
    _add(totals.stalled, match.stalled, match.round)
    _add(totals.unfinished, 1 - match.finished, 1)
    for seat in range(match.players):
        _add(totals.wins[seat], match.wins[seat], 1)
        _add(totals.scores[seat], match.scores[seat], 1)
    for goal in range(len(batch.goals)):
        _add(batch.goals[goal], log.made[goal], log.tried[goal])


@kernel
def _log_game(log: Log, match: Match, deal: int) -> None:
    row = log.games[log.game_count]
    row.game, row.deal, row.rotation = match.number, deal, match.lineup.rotation
    row.rounds, row.turns, row.stalled = match.round, match.turns, match.stalled
    row.finished = match.finished
    log.game_count += 1
    for seat in range(match.players):
        player = log.players[log.player_count]
        player.game, player.seat, player.policy = match.number, seat, match.lineup.policies[seat]
        player.score, player.win = match.scores[seat], match.wins[seat]
        log.player_count += 1


@kernel
def _open_game(batch: Batch, match: Match, lineup: int) -> None:
    match.key, match.lineup = key_of(batch.seed, batch.deal), batch.lineups[lineup]
    match.number = batch.deal * len(batch.lineups) + lineup
    match.round = match.turns = match.stalled = 0
    match.finished = False
    clear(match.scores)
    clear(match.wins)
    clear(match.log.tried)
    clear(match.log.made)


@kernel
def play_batch(batch: Batch) -> None:
    """Play from `deal` on, until `last_deal` is done or the log is full."""
    match, log = batch.match, batch.match.log
    log.game_count = log.player_count = log.round_count = log.event_count = 0
    while batch.deal <= batch.last_deal:
        if (
            max(log.round_count, log.player_count) >= batch.row_room
            or log.event_count >= batch.event_room
        ):
            return
        for lineup in range(len(batch.lineups)):
            _open_game(batch, match, lineup)
            call(batch.play_game, match)
            _log_game(log, match, batch.deal)
            _count_game(batch, match)
        batch.deal += 1
