"""What an exposed rival would score, and what that would do to the standings."""

import math

from simcore.chance.standings import squashed
from simcore.games.mahjong.state import PLAYERS, UNKNOWN, View, seat_after
from simcore.jit import Float32, Struct, kernel
from simcore.melds.hand import Hand
from simcore.melds.prospects import missing_for, outs_for


class Threat(Struct):
    """Of a rival's mahjong."""

    points: Float32
    ahead_after: Float32
    stays_ahead: Float32
    wins_the_game: Float32  # for this seat, because it ends the last round


@kernel
def spread_to_come(view: View) -> float:
    """Of the scores after this round, in the points of a usual row."""
    return 0.15 + 0.8 * math.sqrt(view.table.rules.rounds - view.table.round - 1)


@kernel
def points_with(hand: Hand, tiles: int) -> int:
    """Of the best row that one of these tiles completes."""
    points = 0
    for index in range(hand.goal_count):
        if missing_for(hand, index) == 1 and outs_for(hand, index) & tiles:
            points = max(points, hand.tables.goals[hand.goals[index]].points)
    return points


@kernel
def describe_threat(threat: Threat, view: View, seat: int, points: int, scale: float) -> None:
    table, best = view.table, 0
    for step in range(1, PLAYERS):
        other = seat_after(view.seat, step)
        best = max(best, table.seats[other].score + points * (other == seat))
    lead = table.seats[view.seat].score - best
    threat.points, threat.stays_ahead = points * scale, lead > 0
    threat.ahead_after = 2 * squashed(lead * scale / spread_to_come(view))
    threat.wins_the_game = lead >= 0 and table.round + 1 == table.rules.rounds


@kernel
def describe_gift(threat: Threat, view: View, tile: int, scale: float) -> None:
    """For the first rival whom this tile gives mahjong."""
    for step in range(1, PLAYERS):
        rival = view.table.seats[seat_after(view.seat, step)]
        points = points_with(rival.hand, 1 << tile) if rival.exposed else 0
        if points:
            describe_threat(threat, view, seat_after(view.seat, step), points, scale)
            return


@kernel
def hidden_takers(view: View, tile: int) -> float:
    """How much use the rivals who have not called may have for a tile."""
    use = 0.5 * view.passed[tile]
    for step in range(1, PLAYERS):
        seat = seat_after(view.seat, step)
        if view.boards[seat] != UNKNOWN and not view.table.seats[seat].exposed:
            use += (view.table.rules.boards[view.boards[seat]].accepts >> tile & 1) - 1.0
    return use
