"""What `learned` sees in mahjong, and the moves that it weighs."""

import math
from typing import Annotated

from simcore.cards import FIRST_DRAGON, JOKER, RACK_SIZE, TILES
from simcore.chance.standings import squashed
from simcore.games.mahjong.choices import ASK_CALL
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.state import PLAYERS, View, seat_after
from simcore.jit import Float32, Span, Struct, each, kernel, overlay, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful, helps
from simcore.networks.network import Candidates, add_option, alone, clear_candidates, features_of
from simcore.policies.hand_value import Appraisal, appraise, forget_try, valuation_of, value_with
from simcore.policies.learned.choice import Features, experts_move
from simcore.policies.learned.outlook import (
    Outlook,
    Prospects,
    describe_card,
    describe_prospects,
    find_prospects,
)
from simcore.policies.mahjong.expert import is_worth_calling

_RIVALS = PLAYERS - 1
_PATIENCE = 60  # calls in a round, after which it plays as expert, who gets on with it
_LEAST_GROWTH = 1.03  # in value, for a call to be worth a thought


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


class TileMove(Struct):
    """Throwing or calling a tile. Letting it go has no features."""

    tile: Float32
    experts: Float32  # it is expert's move, or nearly so
    change: Outlook
    joker: Float32
    dragon: Float32
    copies: Float32
    unseen: Float32
    dead: Float32
    gives_mahjong: Float32
    gives_leader_mahjong: Float32
    helps_near: Float32  # exposed rivals who are two tiles away
    helps_others: Float32
    turns_gained: Float32  # by a call


class _Context(Struct):
    unseen: Counts
    appraisal: Appraisal
    now: Prospects
    scale: float
    winning: int  # sets of the tiles in hand, for the features of the same order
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
def _describe_rivals(position: PositionFeatures, context: _Context, view: View, lead: int) -> None:
    table = view.table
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
            wanted = 0 if view.choice == ASK_CALL else helpful(hand, view.hand.held & TILES)
            context.winning |= wanted * (hand.missing == 1)
            context.winning_for_leader |= wanted * (hand.missing == 1 and ahead == lead)
            context.helping_near |= wanted * (hand.missing == 2)
            context.helping_others |= wanted * (hand.missing > 2)


@kernel
def _describe_position(position: PositionFeatures, context: _Context, view: View) -> None:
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


@kernel
def _describe_tile(move: TileMove, context: _Context, view: View, tile: int, change: int) -> float:
    """Gives the share of its value that the hand keeps."""
    move.tile, move.joker, move.dragon = 1, tile == JOKER, FIRST_DRAGON <= tile < JOKER
    move.copies, move.unseen = view.hand.count[tile] / 2, context.unseen.of[tile] / 3
    move.dead = view.table.dead[tile] / 2
    return describe_card(move.change, context.now, context.appraisal, tile, change, context.scale)


@kernel
def describe(view: View, candidates: Candidates) -> int:
    hand, table, context = view.hand, view.table, scratch(_Context)
    draws = table.rules.stock.size - PLAYERS * RACK_SIZE - table.hidden
    if table.turn - draws > _PATIENCE:
        return alone(candidates, experts_move(view))
    count_unseen(context.unseen.of, view)
    enough = _LEAST_GROWTH * appraise(
        context.appraisal, hand, context.unseen.of, valuation_of(view)
    )
    is_idle = view.choice == ASK_CALL and not helps(hand, table.thrown)
    if is_idle and value_with(context.appraisal, table.thrown) <= enough:
        return alone(candidates, 0)
    context.scale = _goal_scale(hand)
    forget_try(context.appraisal)
    find_prospects(context.now, context.appraisal, context.scale)
    clear_candidates(candidates)
    _describe_position(overlay(PositionFeatures, candidates.position), context, view)
    if view.choice == ASK_CALL:
        move = overlay(TileMove, add_option(candidates, 1))
        _describe_tile(move, context, view, table.thrown, 1)
        move.turns_gained = (seat_after(view.seat, -table.seat) - 1) / 2
        move.experts = is_worth_calling(view, context.appraisal)
        add_option(candidates, 0)
        return candidates.count
    best, most = 0, -math.inf
    for tile in each(hand.held):
        move = overlay(TileMove, add_option(candidates, tile))
        kept = _describe_tile(move, context, view, tile, -1)
        move.gives_mahjong = context.winning >> tile & 1
        move.helps_near = context.helping_near >> tile & 1
        move.gives_leader_mahjong = context.winning_for_leader >> tile & 1
        move.helps_others = context.helping_others >> tile & 1
        score = kept - move.joker / 10 - move.gives_mahjong
        best, most = candidates.count - 1 if score >= most else best, max(score, most)
    overlay(TileMove, features_of(candidates, best)).experts = 1
    return candidates.count


FEATURES = Features(
    describe,
    PositionFeatures,
    dict.fromkeys(["throw", "call"], TileMove),
    noise=3,
    fields=("expert", "greedy"),  # with less of greedy, it is too patient for hasty rivals
)
