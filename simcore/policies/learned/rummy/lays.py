"""Some layouts, and waiting, with their features."""

from simcore.cards import NATURALS, WILDS
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.state import View
from simcore.jit import Float32, Struct, copy, count_among, each, kernel, overlay, scratch
from simcore.melds.assignment import Assignment
from simcore.melds.goal_tables import NO_LAYOUT, goal_of
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout
from simcore.melds.prospects import missing_for, outs_for
from simcore.networks.network import Candidates, add_option, features_of
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.learned.rummy.position import goal_scale, hand_points
from simcore.policies.rummy import melds

_LAYOUTS_A_GOAL = 3


class Lay(Struct):
    """Waiting has the features of the lay that it puts off."""

    experts: Float32
    waits: Float32
    points: Float32
    wins: Float32
    cards_left: Float32
    goes_out: Float32
    one_left: Float32
    points_left: Float32
    wilds_left: Float32
    opens: Float32  # the unseen cards that could then be hit, and cannot yet
    opens_offers: Float32  # likewise, the tiles in a boneyard
    opens_known: Float32  # and the cards that rivals are known to hold
    offered_hits: Float32  # against the cards left
    dearer_on_offer: Float32  # the points more that one tile from the boneyard would bring
    dearer_outs: Float32  # the points more that one unseen tile would, times their number


@kernel
def _describe_dearer(move: Lay, context: Context, view: View, points: int) -> None:
    hand, scale = view.hand, goal_scale(view.table)
    for index in range(hand.goal_count if view.table.rules.quickplay else 0):
        more = (hand.tables.goals[hand.goals[index]].points - points) * scale
        if more > 0 and missing_for(hand, index) == 1:
            outs = outs_for(hand, index)
            is_offered, unseen = outs & view.table.offers != 0, count_among(context.unseen.of, outs)
            move.dearer_on_offer = max(move.dearer_on_offer, 2 * more * is_offered)
            move.dearer_outs += more * unseen / 12


@kernel
def _add_lay(candidates: Candidates, context: Context, view: View, layout: int) -> None:
    move, left = overlay(Lay, add_option(candidates, layout)), scratch(Assignment)
    table, points = view.table, view.hand.tables.goals[goal_of(layout)].points
    wanted = melds.lay_and_hit(left, view, layout)
    naturals = count_among(left.left, NATURALS)
    move.experts, move.points = candidates.count == 1, points * goal_scale(table)
    move.wins = table.rules.quickplay and view.me.score + points >= table.rules.target
    cards = naturals + count_among(left.left, ~(NATURALS | WILDS))
    move.cards_left, move.goes_out, move.one_left = cards / 3, cards <= 1, cards == 2
    for card in each(left.free & NATURALS):
        move.points_left += 3 * table.rules.points[card] * left.left[card] / hand_points(table)
    move.wilds_left = wilds_in(view.hand) - left.empty
    opened = wanted & NATURALS & ~table.wanted
    move.opens = count_among(context.unseen.of, opened) / 15
    if table.rules.boneyard:
        for seat in each(table.playing ^ 1 << view.seat):
            move.opens_known += count_among(table.seats[seat].known, opened) / 2
        move.opens_offers = count_among(table.face_up, table.offers & opened) / 2
        hits = count_among(table.face_up, table.offers & (wanted | table.wanted))
        move.offered_hits = min(hits / max(cards - 1, 1), 2.0)
        _describe_dearer(move, context, view, points)


@kernel
def describe_lays(view: View, candidates: Candidates, context: Context, first: int) -> int:
    hand = view.hand
    set_context(context, view, candidates)
    _add_lay(candidates, context, view, first)
    waiting = overlay(Lay, add_option(candidates, NO_MOVE))
    copy(waiting, overlay(Lay, features_of(candidates, 0)))
    waiting.experts, waiting.waits = 0, 1
    for index in range(hand.goal_count):
        layout = NO_LAYOUT
        for _ in range(_LAYOUTS_A_GOAL):
            layout = next_layout(hand, index, wilds_in(hand), layout)
            if layout == NO_LAYOUT:
                break
            if layout != first:
                _add_lay(candidates, context, view, layout)
    return candidates.count
