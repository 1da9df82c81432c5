"""`greedy`, the fixed yardstick. docs/rules.md defines it; it is never changed."""

from simcore.cards import NATURALS, NO_CARD, WILD, WILDS
from simcore.engine.faces import number_of
from simcore.engine.view import NO_MOVE, USUAL_CHOICES, ask
from simcore.games.rummy.choices import ASK_DISCARD, ASK_HIT, ASK_LAY, ASK_SKIP, ASK_TAKE
from simcore.games.rummy.legal import hittable, skippable
from simcore.games.rummy.melds import first_meld_for, hit_move
from simcore.games.rummy.moves import seat_from
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.state import View
from simcore.jit import each, highest, kernel, lowest, outlined, rarely, scratch
from simcore.melds.assignment import Assignment, assign
from simcore.melds.goal_tables import NO_LAYOUT, goal_of, option_in
from simcore.melds.hand import Hand, wilds_in
from simcore.melds.layouts import likely_layout, next_layout
from simcore.melds.prospects import missing_for
from simcore.melds.queries import helpful, helps, highest_spare, needs_its_skips


@kernel
def take(view: View) -> int:
    """A wild, else the lowest card that lowers `missing` or can be hit, else a hidden one."""
    table, offers = view.table, view.table.offers
    if rarely(offers & WILDS != 0):
        return WILD
    if view.hand.on_fast_path and not table.rules.boneyard:  # one card at most, which is on top
        return table.top if helps(view.hand, table.top) and offers else NO_MOVE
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


@outlined
def _best_layout(hand: Hand) -> int:
    best, best_rank = NO_LAYOUT, (-1, 0, 0, 0, 0)
    for index in range(hand.goal_count):
        points, layout = hand.tables.goals[hand.goals[index]].points, NO_LAYOUT
        for wilds in range(wilds_in(hand) + 1):
            layout = next_layout(hand, index, wilds, NO_LAYOUT)
            if layout != NO_LAYOUT:
                break
        while layout != NO_LAYOUT:
            following = next_layout(hand, index, wilds, layout)
            if hand.goal_count == 1 and best == following == NO_LAYOUT:
                return layout
            rank = (points, -wilds, _height(hand, layout), -index, -layout)
            if rank > best_rank:
                best, best_rank = layout, rank
            layout = following
    return best


@kernel
def lay(view: View) -> int:
    """At once: the card worth most, with the fewest wilds and then the highest numbers."""
    hand = view.hand
    is_plain = hand.goal_count == 1 and hand.tables.goals[hand.goals[0]].is_numbered
    return likely_layout(hand) if is_plain else _best_layout(hand)


@kernel
def hit(view: View) -> int:
    """Everything, high naturals first, on the oldest group that takes it, at its high end."""
    naturals = hittable(view) & NATURALS
    card = highest(naturals) if naturals else WILD
    return hit_move(card, first_meld_for(view.table, card), False)


@kernel
def timing(view: View) -> int:
    """Play a skip at once, unless the phase needs it."""
    return int(not needs_its_skips(view.hand))


@kernel
def skip(view: View) -> int:
    """The next opponent who can be skipped."""
    return seat_from(skippable(view), view.seat)


@kernel
def discard(view: View) -> int:
    """The highest natural whose loss does not raise `missing`."""
    hand = view.hand
    card = highest_spare(hand, NATURALS)
    return card if card != NO_CARD else highest(hand.held & (NATURALS | WILDS))


@kernel
def declare(view: View) -> int:
    """The phase with the least `missing`, the highest of equals."""
    hand, index = view.hand, view.hand.goal_count - 1
    while missing_for(hand, index) > hand.missing:
        index -= 1
    return hand.goals[index] + 1


@kernel
def decline(view: View) -> int:
    """Never."""
    return NO_MOVE


@kernel
def choose(view: View, choice: int) -> int:
    """For a loop to be compiled with: greedy's own choices need no call by address."""
    if rarely(choice >= USUAL_CHOICES or not view.inlined >> choice & 1):
        return ask(view, choice)
    if choice == ASK_TAKE:
        return take(view)
    if choice == ASK_DISCARD:
        return discard(view)
    if choice == ASK_LAY:
        return lay(view)
    if choice == ASK_HIT:
        return hit(view)
    return skip(view) if choice == ASK_SKIP else timing(view)
