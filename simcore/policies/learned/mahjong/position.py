"""What `learned` sees of a position in mahjong."""

import math
from typing import Annotated

from simcore.cards import JOKER, JOKERS, TILES
from simcore.chance.standings import squashed
from simcore.games.mahjong.choices import ASK_CALL
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.state import PLAYERS, View, seat_after
from simcore.jit import (
    Float32,
    Span,
    Struct,
    count_among,
    kernel,
    outlined,
    overlay,
    present,
    subtract,
)
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful
from simcore.networks.network import Candidates, clear_candidates
from simcore.policies.hand_value import Appraisal, appraise, forget_try, valuation_of
from simcore.policies.learned.mahjong.rows import Favourites, Rows, describe_rows, set_gains
from simcore.policies.learned.mahjong.threats import (
    Threat,
    describe_threat,
    points_with,
    spread_to_come,
)
from simcore.policies.learned.outlook import Outlook, Prospects, describe_prospects, find_prospects

_RIVALS = PLAYERS - 1


class Rival(Struct):
    exposed: Float32
    one_away: Float32
    two_away: Float32
    ahead: Float32


class PositionFeatures(Struct):
    outlook: Outlook
    jokers: Float32
    exposed: Float32
    turns: Float32
    few_hidden: Float32
    rounds_left: Float32
    last_round: Float32
    behind: Float32  # the leader, or if it leads, the second
    behind_at_last: Float32
    nearest_overtakes: Float32  # its nearest row would put it in the lead
    richer_overtakes: Float32
    waiting: Float32  # rivals who are one tile away
    rivals: Annotated[Span[Rival], _RIVALS]
    rows: Rows
    passes_left: Float32
    put_down: Float32  # by this seat, in this pass
    rivals_near: Float32  # the outs of the exposed rivals who are one tile away
    threats: Annotated[Span[Threat], _RIVALS]
    unsafe_tiles: Float32  # in its hand, which would give an exposed rival mahjong


class Context(Struct):
    unseen: Counts
    appraisal: Appraisal
    now: Prospects
    favourites: Favourites
    scale: float
    winning: int  # sets of the tiles in hand or just thrown, for the features of the same order
    winning_for_leader: int
    helping_near: int
    helping_others: int


@kernel
def _goal_scale(hand: Hand) -> float:
    points = 0
    for index in range(hand.goal_count):
        points += hand.tables.goals[hand.goals[index]].points
    return hand.goal_count / points


@kernel
def _describe_near(position: PositionFeatures, context: Context, view: View, step: int) -> None:
    seat = seat_after(view.seat, step + 1)
    hand = view.table.seats[seat].hand
    if hand.missing == 1:
        points = points_with(hand, TILES | JOKERS)
        describe_threat(position.threats[step], view, seat, points, context.scale)
        outs = count_among(context.unseen.of, helpful(hand, TILES | JOKERS))
        position.rivals_near += outs / 8


@kernel
def _describe_rivals(position: PositionFeatures, context: Context, view: View, lead: int) -> None:
    table = view.table
    at_stake = (view.hand.held | (1 << table.thrown if view.choice == ASK_CALL else 0)) & TILES
    context.winning = context.winning_for_leader = context.helping_near = context.helping_others = 0
    for step in range(_RIVALS):
        seat, rival = seat_after(view.seat, step + 1), position.rivals[step]
        ahead = table.seats[seat].score - table.seats[view.seat].score
        rival.exposed = table.seats[seat].exposed
        rival.ahead = 2 * squashed(ahead * context.scale / 2)
        if table.seats[seat].exposed:
            hand = table.seats[seat].hand
            rival.one_away, rival.two_away = hand.missing == 1, hand.missing == 2
            position.waiting += rival.one_away
            wanted = helpful(hand, at_stake)
            _describe_near(position, context, view, step)
            context.winning |= wanted * (hand.missing == 1)
            context.winning_for_leader |= wanted * (hand.missing == 1 and ahead == lead)
            context.helping_near |= wanted * (hand.missing == 2)
            context.helping_others |= wanted * (hand.missing > 2)


@kernel
def _describe_position(position: PositionFeatures, context: Context, view: View) -> None:
    table, me, lead = view.table, view.table.seats[view.seat], -(1 << 30)
    for step in range(1, PLAYERS):
        lead = max(lead, table.seats[seat_after(view.seat, step)].score - me.score)
    describe_prospects(position.outlook, context.now, context.scale)
    _describe_rivals(position, context, view, lead)
    left = table.rules.rounds - table.round
    position.jokers, position.exposed = view.hand.count[JOKER] / 2, me.exposed
    position.turns, position.few_hidden = table.turn / 40, 10 / (table.hidden + 10)
    position.rounds_left, position.last_round = 2 * squashed((left - 1) / 2), left == 1
    position.behind = 2 * squashed(lead * context.scale / math.sqrt(left))
    position.behind_at_last = position.behind * (left == 1)
    position.nearest_overtakes = 0 <= lead < context.now.points
    position.richer_overtakes = 0 <= lead < context.now.richer_points
    set_gains(context.favourites, view.hand, lead, context.scale / spread_to_come(view))
    describe_rows(position.rows, context.favourites, context.appraisal, context.scale)
    position.unsafe_tiles = count_among(view.hand.count, context.winning) / 2
    position.passes_left = (PLAYERS - table.passing) / 2 if table.passing else 0.0
    position.put_down = count_among(view.put_down, present(view.put_down)) / 2


@kernel
def open_context(context: Context, view: View) -> float:
    """Gives the hand's value."""
    count_unseen(context.unseen.of, view)
    subtract(context.unseen.of, view.put_down)
    return appraise(context.appraisal, view.hand, context.unseen.of, valuation_of(view))


@outlined
def set_context(context: Context, view: View, candidates: Candidates) -> None:
    """The rest, once there is more than one move to weigh."""
    context.scale = _goal_scale(view.hand)
    forget_try(context.appraisal)
    find_prospects(context.now, context.appraisal, context.scale)
    clear_candidates(candidates)
    _describe_position(overlay(PositionFeatures, candidates.position), context, view)
