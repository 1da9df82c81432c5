"""The rows that games leave behind. docs/data.md describes each column."""

from typing import Annotated

from simcore.jit import Int8, Int16, Int32, Span, Struct
from simcore.limits import MAX_PLAYERS

ACTIONS = (
    "show deal flip draw take phase lay hit discard skip skipped reshuffle out stall bonus "
    "board pass lucky swap call mahjong declare save retrieve float"
).split()
SHOW, DEAL, FLIP, DRAW, TAKE, PHASE, LAY, HIT, DISCARD, SKIP, SKIPPED = range(11)
RESHUFFLE, OUT, STALL, BONUS, BOARD, PASS, LUCKY, SWAP, CALL, MAHJONG = range(11, 21)
DECLARE, SAVE, RETRIEVE, FLOAT = range(21, len(ACTIONS))

NONE = -1
LISTED_PHASES = 15


def whole_win(players: int) -> int:
    """A number that any of them can share evenly."""
    return 60 if players <= 6 else 840


class GameRow(Struct):
    game: int
    deal: int
    turns: Int32
    rounds: Int16
    stalled: Int16
    rotation: Int8
    finished: bool


class PlayerRow(Struct):
    game: int
    score: Int32
    win: Int16
    phases_made: Int16
    seat: Int8
    policy: Int8
    rank: Int8


class Assets(Struct):
    """What a seat takes into the next round, beside its score and progress."""

    phases_left: Int16  # where it chooses them: the set of those among the first LISTED_PHASES
    saved_wilds: Int8
    saved_others: Int8


class RoundRow(Struct):
    game: int
    score_before: Int32
    round: Int16
    phase: Int16
    points: Int16
    turns: Int16
    turns_to_lay: Int16
    takes: Int16
    discards: Int16
    discards_taken: Int16
    skips_played: Int16
    skips_suffered: Int16
    shown: Annotated[Span[Int16], 3]
    seat: Int8
    board: Int8
    missing_dealt: Int8
    wilds_dealt: Int8
    skips_dealt: Int8
    cards_left: Int8
    progress: Int8  # the phases that the seat has behind it once the round is over
    assets: Assets
    favoured: bool  # a catch-up rule may have changed its hand
    laid: bool
    out: bool
    started: bool
    stalled: bool
    tiebreak: bool


class EventRow(Struct):
    game: int
    round: Int16
    step: Int16
    value: Int16
    seat: Int8
    action: Int8
    card: Int8
    target: Int8
    group: Int8


class Moments(Struct):
    """Sums over games of a count x, and of the number of tries y that it is out of."""

    x: int
    y: int
    xx: int
    xy: int
    yy: int


class Log(Struct):
    games: Span[GameRow]
    players: Span[PlayerRow]
    rounds: Span[RoundRow]
    events: Span[EventRow]
    moves: Span[int]
    game_count: int
    player_count: int
    round_count: int
    event_count: int
    move_count: int
    situation_count: int  # of a run with forks, which keeps those rows itself
    tried: Span[int]  # by goal, in the game being played
    made: Span[int]
    phases_made: Annotated[Span[int], MAX_PLAYERS]  # by seat, likewise
    progress: Annotated[Span[int], MAX_PLAYERS]
