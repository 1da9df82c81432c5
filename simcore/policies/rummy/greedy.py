"""`greedy`, the fixed yardstick. docs/rules.md defines it; it is never changed."""

from simcore.cards import HIGHEST_NUMBER, NATURALS, NO_CARD, SKIP, WILD, WILDS
from simcore.engine.faces import number_of
from simcore.engine.protocol import require
from simcore.engine.seat import NO_MOVE, ask
from simcore.games.rummy.legal import can_draw, hittable, is_legal, skippable
from simcore.games.rummy.melds import first_meld_for, hit_move
from simcore.games.rummy.moves import seat_from
from simcore.games.rummy.state import ASK_DISCARD, ASK_HIT, ASK_LAY, ASK_SKIP, ASK_TAKE, View
from simcore.jit import each, highest, kernel, lowest, outlined, rarely, scratch
from simcore.melds.assignment import Assignment, assign
from simcore.melds.goal_tables import NO_LAYOUT, goal_of, option_in
from simcore.melds.hand import Hand, needs_solver, wilds_in
from simcore.melds.layouts import likely_layout, next_layout
from simcore.melds.queries import can_spare, helpful, helps, highest_spare


@kernel
def take(view: View) -> int:
    """A wild, else the lowest card that lowers `missing` or can be hit, else a hidden one."""
    table, offers = view.table, view.table.offers
    if rarely(offers & WILDS != 0):
        return WILD
    if view.hand.on_fast_path and not table.rules.boneyard:  # one card at most, which is on top
        return table.top if helps(view.hand, table.top) & (offers != 0) else NO_MOVE
    useful = offers & table.wanted if view.me.laid else helpful(view.hand, offers)
    if rarely(not can_draw(table)):
        return lowest(useful if useful else offers)
    return lowest(useful) if useful else NO_MOVE


@outlined
def _height(hand: Hand, layout: int) -> int:
    """The sum of the numbers that a layout puts on the table."""
    assignment, groups = scratch(Assignment), hand.tables.goals[goal_of(layout)].groups
    total = wide_slots = slot = 0
    for group in range(groups):
        option = option_in(hand.tables, layout, group)
        if option.numbers[0] > 0:
            total += (option.numbers[0] + option.numbers[option.size - 1]) * option.size >> 1
        else:
            wide_slots |= (1 << option.size) - 1 << slot
        slot += option.size
    if wide_slots:
        assign(assignment, hand, layout, groups)
    for place in each(wide_slots):
        total += number_of(assignment.cards[place]) * (NO_CARD < assignment.cards[place] < WILD)
    return total


@kernel
def lay(view: View) -> int:
    """At once: the card worth most, with the fewest wilds and then the highest numbers."""
    hand, best, best_rank = view.hand, NO_LAYOUT, (-1, 0, 0)
    if (
        hand.on_fast_path
        and hand.goal_count == 1
        and hand.trackers[0].block.classes == HIGHEST_NUMBER
    ):
        return likely_layout(hand)
    for index in range(hand.goal_count):
        goal, layout = hand.goals[index], NO_LAYOUT
        for wilds in range(wilds_in(hand) + 1):
            layout = next_layout(hand, goal, wilds, NO_LAYOUT)
            if layout != NO_LAYOUT:
                break
        while layout != NO_LAYOUT:
            following = next_layout(hand, goal, wilds, layout)
            if hand.goal_count == 1 and best == following == NO_LAYOUT:
                return layout
            rank = (hand.tables.goals[goal].points, -wilds, _height(hand, layout))
            if rank > best_rank:
                best, best_rank = layout, rank
            layout = following
    return best


@kernel
def hit(view: View) -> int:
    """Everything, high naturals first, on the oldest group that takes it, at its high end."""
    naturals = hittable(view) & NATURALS
    card = highest(naturals) if naturals else WILD
    return hit_move(card, first_meld_for(view.table, card), False)


@kernel
def timing(view: View) -> int:
    """Play a skip at once, unless the phase needs it."""
    return int(not needs_solver(view.hand) or can_spare(view.hand, SKIP))


@kernel
def skip(view: View) -> int:
    """The next opponent who can be skipped."""
    return seat_from(skippable(view), view.seat)


@kernel
def discard(view: View) -> int:
    """The highest natural whose loss does not raise `missing`."""
    hand = view.hand
    card = highest_spare(hand, NATURALS) if hand.goal_count else highest(hand.held & NATURALS)
    return card if card != NO_CARD else highest(hand.held & (NATURALS | WILDS))


@kernel
def choose(view: View, choice: int) -> int:
    """A legal move, for a loop to be compiled with: greedy's own need no call and no check."""
    if rarely(not view.inlined >> choice & 1):
        move = ask(view, choice)
        require(is_legal(view, choice, move))
        return move
    if choice == ASK_TAKE:
        return take(view)
    if choice == ASK_DISCARD:
        return discard(view)
    if choice == ASK_LAY:
        return lay(view)
    if choice == ASK_HIT:
        return hit(view)
    return skip(view) if choice == ASK_SKIP else timing(view)
