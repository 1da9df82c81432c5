"""The part of its state that every game has: who decides, the scores, and the log."""

from typing import Annotated

from simcore.engine.deck import Deck
from simcore.engine.log import NONE, Log, RoundRow, whole_win
from simcore.engine.streams import FOR_DECK, address, style_of
from simcore.engine.view import BaseView
from simcore.jit import (
    Int8,
    Near,
    Ref,
    Span,
    Struct,
    UInt64,
    Usually,
    clear,
    each,
    kernel,
    popcount,
    rarely,
)
from simcore.limits import MAX_PLAYERS, MAX_ROUNDS
from simcore.rules.model import SAVED_CARDS

ANY_CARD = -1  # as a forced card: an exchange that is always made, and leaves the odds as they were
_whole_win = kernel(whole_win)


class Start(Struct):
    """The scoreboard from which a game is played. All zeros is a new game."""

    phases: Annotated[Span[int], MAX_PLAYERS]  # made so far
    scores: Annotated[Span[int], MAX_PLAYERS]
    made: Annotated[Span[int], MAX_PLAYERS]  # the set of those phases, if they are not the first
    failed: Annotated[Span[int], MAX_PLAYERS]  # rounds running, where that can move a seat on
    round: int
    starter: int
    tied: int  # the set of seats that are to play a tie-break
    saved_counts: Annotated[Span[Int8], MAX_PLAYERS]
    saved: Annotated[Span[Int8], MAX_PLAYERS * SAVED_CARDS]  # pile after pile; NO_CARD if unknown


class DealOverride(Struct):
    """How an experiment changes the deal."""

    cards: int  # the set that the first card dealt to the seat must come from
    rounds: int
    seat: int  # that of the first player, where the seats are rotated


class BaseState(Struct):
    """Its first `size` bytes are the whole game. It points only to what never changes, or logs."""

    seat: int  # who is to decide
    choice: int  # and what
    views: Annotated[Span[Near[BaseView]], MAX_PLAYERS]
    deck: Deck
    rows: Annotated[Span[RoundRow], MAX_PLAYERS]  # this round's, filled as it is played
    scores: Annotated[Span[int], MAX_PLAYERS]
    wins: Annotated[Span[int], MAX_PLAYERS]
    deal_override: DealOverride
    log: Ref[Log]
    key: UInt64  # from which every random stream of the game is addressed
    size: int
    number: int
    players: int
    round: int
    starter: int
    turns: int
    stalled: int
    step: int
    finished: bool  # somebody has won
    recording: Annotated[bool, Usually(False)]
    is_unwatched: Annotated[bool, Usually(True, at_simplest=True)]  # all play as greedy
    aligns_draws: Annotated[bool, Usually(False)]  # so that all playouts meet the same later draws


@kernel
def is_over(game: BaseState) -> bool:
    return game.finished or game.round >= MAX_ROUNDS


@kernel
def note(
    game: BaseState,
    action: int,
    seat: int,
    card: int = NONE,
    target: int = NONE,
    group: int = NONE,
    value: int = NONE,
) -> None:
    if rarely(game.recording):
        event = game.log.events[game.log.event_count]
        event.game, event.round, event.step = game.number, game.round, game.step
        event.action, event.seat, event.card = action, seat, card
        event.target, event.group, event.value = target, group, value
        game.log.event_count += 1
        game.step += 1


@kernel
def count_goal(counts: Span[int], goal: int, times: int) -> None:
    """A game that is only stepped keeps no counts."""
    if len(counts):
        counts[goal] += times


@kernel
def open_game(game: BaseState, start: Start) -> None:
    game.round, game.starter, game.scores = start.round, start.starter, start.scores
    game.turns, game.stalled, game.finished = 0, 0, False
    clear(game.wins)
    for seat in range(0 if game.is_unwatched else game.players):
        game.views[seat].style = style_of(game.key, seat)


@kernel
def open_round(game: BaseState) -> None:
    address(game.deck.stream, game.key, game.round, FOR_DECK)
    game.step = 0
    clear(game.rows)


@kernel
def open_seat(game: BaseState, seat: int) -> None:
    row = game.rows[seat]
    address(game.views[seat].stream, game.key, game.round, seat)
    row.game, row.round, row.seat = game.number, game.round, seat
    row.score_before, row.phase, row.turns_to_lay = game.scores[seat], NONE, NONE


@kernel
def close_round(game: BaseState, seats: int, stalled: bool) -> None:
    log = game.log
    for seat in each(seats):
        row = game.rows[seat]
        game.turns += row.turns
        if len(log.games) and not row.tiebreak:
            log.phases_made[seat] += row.laid
            log.progress[seat] = row.progress
        if len(log.rounds):
            log.rounds[log.round_count] = row
            log.rounds[log.round_count].stalled = stalled
            log.round_count += 1
    game.stalled += stalled
    game.round += 1
    game.starter = game.starter + 1 if game.starter + 1 < game.players else 0


@kernel
def rekey(game: BaseState, seat: int, key: UInt64) -> None:
    """Begin every random stream anew, but for this seat's own."""
    game.key = key
    address(game.deck.stream, key, game.round, FOR_DECK)
    for other in each((1 << game.players) - 1 & ~(1 << seat)):
        address(game.views[other].stream, key, game.round, other)
        game.views[other].style = style_of(key, other)


@kernel
def best_scores(game: BaseState, seats: int, sign: int) -> int:
    """Those of the seats with the highest score, or with a sign of -1 the lowest."""
    best, found = 0, 0
    for seat in each(seats):
        score = sign * game.scores[seat]
        if not found or score > best:
            best, found = score, 0
        found |= (score == best) << seat
    return found


@kernel
def share_of_win(game: BaseState, seat: int) -> float:
    return game.wins[seat] / _whole_win(game.players)


@kernel
def declare_winners(game: BaseState, seats: int) -> None:
    for seat in each(seats):
        game.wins[seat] = _whole_win(game.players) // popcount(seats)
    game.finished = True
