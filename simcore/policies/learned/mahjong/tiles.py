"""The tiles that might be thrown, called or passed, with their features."""

import math

from simcore.cards import FIRST_DRAGON, JOKER
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.choices import ASK_LUCKY
from simcore.games.mahjong.legal import passable
from simcore.games.mahjong.state import PLAYERS, View, seat_after
from simcore.jit import Float32, Struct, each, highest, kernel, outlined, overlay, popcount
from simcore.melds.queries import helps
from simcore.networks.network import Candidates, add_option, alone, features_of
from simcore.policies.hand_value import value_with
from simcore.policies.learned.mahjong.position import Context, open_context, set_context
from simcore.policies.learned.mahjong.rows import RowChanges, describe_row_changes
from simcore.policies.learned.mahjong.threats import Threat, describe_gift, hidden_takers
from simcore.policies.learned.outlook import Outlook, describe_card
from simcore.policies.mahjong.expert import is_worth_calling

_LEAST_GROWTH = 1.03  # in value, for a call to be worth a thought


class TileMove(Struct):
    """To let a tile go, or to set no more out, has no features but `experts`."""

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
    rows: RowChanges
    gift: Threat
    hidden_takers: Float32
    denies: Float32  # a call takes a tile that would help an exposed rival
    delays: Float32  # the turns for which a call puts off the draws of rivals who are one tile away


@outlined
def _describe_tile(move: TileMove, context: Context, view: View, tile: int, change: int) -> float:
    """Gives the share of its value that the hand keeps."""
    move.tile, move.joker, move.dragon = 1, tile == JOKER, FIRST_DRAGON <= tile < JOKER
    move.copies, move.unseen = view.hand.count[tile] / 2, context.unseen.of[tile] / 3
    move.dead = view.table.dead[tile] / 2
    kept = describe_card(move.change, context.now, context.appraisal, tile, change, context.scale)
    describe_row_changes(move.rows, context.favourites, context.appraisal, context.scale)
    return kept


@kernel
def _rivals_delayed(view: View) -> int:
    table, delayed = view.table, 0
    for step in range(1, PLAYERS):
        seat = seat_after(view.seat, step)
        if table.seats[seat].exposed and table.seats[seat].hand.missing == 1:
            delayed += step - (seat_after(seat, -table.seat - 1) + 1)
    return delayed


@kernel
def describe_calls(view: View, candidates: Candidates, context: Context) -> int:
    table, enough = view.table, _LEAST_GROWTH * open_context(context, view)
    if not helps(view.hand, table.thrown) and value_with(context.appraisal, table.thrown) <= enough:
        return alone(candidates, 0)
    set_context(context, view, candidates)
    move = overlay(TileMove, add_option(candidates, 1))
    _describe_tile(move, context, view, table.thrown, 1)
    move.turns_gained = (seat_after(view.seat, -table.seat) - 1) / 2
    move.denies = (context.helping_near >> table.thrown & 1) + (
        context.helping_others >> table.thrown & 1
    ) / 2
    move.delays = _rivals_delayed(view) / 2
    move.experts = is_worth_calling(view, context.appraisal)
    add_option(candidates, 0)
    return candidates.count


@kernel
def describe_throws(view: View, candidates: Candidates, context: Context) -> int:
    open_context(context, view)
    set_context(context, view, candidates)
    best, most = 0, -math.inf
    for tile in each(view.hand.held):
        move = overlay(TileMove, add_option(candidates, tile))
        kept = _describe_tile(move, context, view, tile, -1)
        move.gives_mahjong = context.winning >> tile & 1
        move.helps_near = context.helping_near >> tile & 1
        move.gives_leader_mahjong = context.winning_for_leader >> tile & 1
        move.helps_others = context.helping_others >> tile & 1
        move.hidden_takers = hidden_takers(view, tile)
        if move.gives_mahjong:
            describe_gift(move.gift, view, tile, context.scale)
        score = kept - move.joker / 10 - move.gives_mahjong
        best, most = candidates.count - 1 if score >= most else best, max(score, most)
    overlay(TileMove, features_of(candidates, best)).experts = 1
    return candidates.count


@kernel
def describe_passes(view: View, candidates: Candidates, context: Context, first: int) -> int:
    others = passable(view) & ~(1 << first if first != NO_MOVE else 0)
    may_stop = view.choice == ASK_LUCKY and first != NO_MOVE
    if not (others or may_stop):
        return alone(candidates, first)
    open_context(context, view)
    set_context(context, view, candidates)
    tile = first
    for _ in range(1 + popcount(others) + may_stop):
        move = overlay(TileMove, add_option(candidates, tile))
        move.experts = candidates.count == 1
        if tile != NO_MOVE:
            _describe_tile(move, context, view, tile, -1)
        tile = highest(others)  # and NO_MOVE once there is none
        others &= ~(1 << max(tile, 0))
    return candidates.count
