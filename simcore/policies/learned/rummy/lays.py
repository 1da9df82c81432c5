"""Some layouts, and waiting, with their features."""

from simcore.cards import NATURALS, WILDS
from simcore.engine.seat import NO_MOVE
from simcore.games.rummy.state import View
from simcore.jit import (
    Float32,
    Struct,
    count_among,
    each,
    kernel,
    overlay,
    scratch,
)
from simcore.melds.assignment import Assignment
from simcore.melds.goal_tables import NO_LAYOUT, goal_of
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout
from simcore.networks.network import Slate, add_option
from simcore.policies.learned.rummy.context import Context, set_context
from simcore.policies.learned.rummy.position import (
    goal_scale,
    hand_points,
)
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


@kernel
def _add_lay(slate: Slate, context: Context, view: View, layout: int, waits: bool) -> None:
    move, left = overlay(Lay, add_option(slate, NO_MOVE if waits else layout)), scratch(Assignment)
    table, points = view.table, view.hand.tables.goals[goal_of(layout)].points
    wanted = melds.lay_and_hit(left, view, layout)
    naturals = count_among(left.left, NATURALS)
    move.experts, move.waits, move.points = slate.count == 1, waits, points * goal_scale(table)
    move.wins = table.rules.quickplay and view.me.score + points >= table.rules.target
    cards = naturals + count_among(left.left, ~(NATURALS | WILDS))
    move.cards_left, move.goes_out, move.one_left = cards / 3, cards <= 1, cards == 2
    for card in each(left.free & NATURALS):
        move.points_left += 3 * table.rules.points[card] * left.left[card] / hand_points(table)
    move.wilds_left = wilds_in(view.hand) - left.empty
    move.opens = count_among(context.unseen.of, wanted & NATURALS & ~table.wanted) / 15


@kernel
def describe_lays(view: View, slate: Slate, context: Context, first: int) -> int:
    hand = view.hand
    set_context(context, view, slate)
    _add_lay(slate, context, view, first, False)
    _add_lay(slate, context, view, first, True)
    for index in range(hand.goal_count):
        layout = NO_LAYOUT
        for _ in range(_LAYOUTS_A_GOAL):
            layout = next_layout(hand, index, wilds_in(hand), layout)
            if layout == NO_LAYOUT:
                break
            if layout != first:
                _add_lay(slate, context, view, layout, False)
    return slate.count
