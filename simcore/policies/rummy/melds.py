"""How `expert` lays and hits: so as to be left with the fewest cards."""

from simcore.cards import NATURALS, WILD
from simcore.engine.faces import number_of
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.legal import hittable
from simcore.games.rummy.melds import beyond_ends, extend, first_meld_for, hit_move, start_meld
from simcore.games.rummy.saving import may_save
from simcore.games.rummy.state import Meld, View
from simcore.jit import copy, count_among, highest, kernel, scratch
from simcore.melds.assignment import Assignment, assign
from simcore.melds.goal_tables import NO_LAYOUT, goal_of, option_in
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout

_MOST_LAYOUTS = 40


@kernel
def _hit_on(meld: Meld, assignment: Assignment) -> None:
    while meld.wants & assignment.free & NATURALS:
        card = highest(meld.wants & assignment.free & NATURALS)
        extend(meld, card, False)
        assignment.left[card] -= 1
        assignment.free ^= (assignment.left[card] == 0) << card


@kernel
def lay_and_hit(assignment: Assignment, view: View, layout: int) -> int:
    """Leave in `assignment` what would be left. Gives the cards that the new groups then want."""
    hand, meld, wanted = view.hand, scratch(Meld), 0
    groups = hand.tables.goals[goal_of(layout)].groups
    assign(assignment, hand, layout, groups)
    for group in range(groups):
        start_meld(meld, option_in(hand.tables, layout, group))
        _hit_on(meld, assignment)
        wanted |= meld.wants
    for index in range(view.table.meld_count):
        copy(meld, view.table.melds[index])
        _hit_on(meld, assignment)
    return wanted


@kernel
def _burden_after(view: View, layout: int) -> int:
    """The naturals left after laying and hitting, with their height as the tie-break."""
    assignment = scratch(Assignment)
    lay_and_hit(assignment, view, layout)
    return 64 * count_among(assignment.left, NATURALS) + highest(assignment.free & NATURALS)


@kernel
def best_layout_for(view: View, index: int) -> tuple[int, int]:
    """For one of the hand's goals: the layout that leaves least after hitting, and that burden."""
    hand, best, least, tried = view.hand, NO_LAYOUT, 0, 0
    layout = next_layout(hand, index, wilds_in(hand), NO_LAYOUT)
    while layout != NO_LAYOUT and tried < _MOST_LAYOUTS:
        following = next_layout(hand, index, wilds_in(hand), layout)
        no_choice = hand.goal_count == 1 and not tried and following == NO_LAYOUT
        burden = 0 if no_choice else _burden_after(view, layout)
        if burden < least or not tried:
            best, least = layout, burden
        layout, tried = following, tried + 1
    return best, least


@kernel
def lay(view: View) -> int:
    """At once: the card worth most, in the way that leaves the fewest cards after hitting."""
    hand, best, best_rank = view.hand, NO_LAYOUT, (-1, 0)
    for index in range(hand.goal_count):
        layout, burden = best_layout_for(view, index)
        rank = (hand.tables.goals[hand.goals[index]].points, -burden)
        if layout != NO_LAYOUT and rank > best_rank:
            best, best_rank = layout, rank
    return best


@kernel
def _place_wild(view: View) -> int:
    """Where it brings a run nearest to a natural in hand, else where it changes nothing."""
    table, held = view.table, view.hand.held
    for gap in range(2, wilds_in(view.hand) + 2):
        for index in range(table.meld_count):
            meld = table.melds[index]
            reachable = held & beyond_ends(meld.eligible, meld.low, meld.high, gap * meld.step)
            if reachable and meld.step:
                return hit_move(WILD, index, number_of(highest(reachable)) < meld.low)
    for index in range(table.meld_count):
        if table.melds[index].wants and not table.melds[index].step:
            return hit_move(WILD, index, False)
    return hit_move(WILD, first_meld_for(table, WILD), False)


@kernel
def place_for(view: View, card: int) -> int:
    """The hit of a card that some group wants: on a run if it can, which may then take more."""
    if card == WILD:
        return _place_wild(view)
    for index in range(view.table.meld_count):
        if view.table.melds[index].step and view.table.melds[index].wants >> card & 1:
            return hit_move(card, index, False)
    return hit_move(card, first_meld_for(view.table, card), False)


@kernel
def hit(view: View) -> int:
    """Everything: on runs first, which may then take more, and wilds to bridge gaps."""
    table, naturals = view.table, hittable(view) & NATURALS
    if view.hand.size == 1 and not view.me.floats:
        if table.rules.floating or (may_save(view) and not naturals):
            return NO_MOVE  # so as to go out, or to keep a wild for the next round
    if not naturals:
        return _place_wild(view)
    for index in range(table.meld_count):
        if table.melds[index].step and table.melds[index].wants & naturals:
            return hit_move(highest(table.melds[index].wants & naturals), index, False)
    return hit_move(highest(naturals), first_meld_for(table, highest(naturals)), False)
