"""Go through the ways in which a hand can lay a goal now."""

from simcore.jit import call, kernel, outlined
from simcore.jit.ways import Ways, any_way, first_way, later_ways
from simcore.melds.goal_tables import NO_LAYOUT, Part, goal_of
from simcore.melds.hand import Hand, needs_solver, wilds_in
from simcore.melds.tracker import Tracker, ways_within


@kernel
def tracker_of(hand: Hand, part: Part) -> Tracker:
    index = 0
    while hand.trackers[index].block.index != part.block.index:
        index += 1
    return hand.trackers[index]


@kernel
def _complete_ways(hand: Hand, part: Part, wilds: int) -> Ways:
    return part.ways & ways_within(tracker_of(hand, part), 0, wilds)


@outlined
def next_layout(hand: Hand, goal: int, wilds: int, after: int) -> int:
    """The complete layout with at most this many wilds that follows `after`, or NO_LAYOUT."""
    if needs_solver(hand):
        return call(hand.tables.next_layout, hand, goal, wilds, after)
    target, reached = hand.tables.goals[goal], after == NO_LAYOUT
    for index in range(target.part_count):
        part = target.parts[index]
        ways = _complete_ways(hand, part, wilds)
        while any_way(ways):
            layout, ways = part.block.layouts[first_way(ways)], later_ways(ways)
            if reached:
                return layout
            reached = layout == after
    return NO_LAYOUT


@kernel
def likely_layout(hand: Hand) -> int:
    """The highest of the layouts that the hand is nearest to, where the trackers know."""
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        if hand.on_fast_path or tracker.missing == hand.missing:
            return tracker.block.layouts[first_way(tracker.best)]
    return NO_LAYOUT


@kernel
def next_of_any_goal(hand: Hand, after: int) -> int:
    """All the layouts that the hand can lay, one by one, from NO_LAYOUT to NO_LAYOUT."""
    for index in range(hand.goal_count):
        goal = hand.goals[index]
        if after == NO_LAYOUT or goal_of(after) == goal:
            after = next_layout(hand, goal, wilds_in(hand), after)
            if after != NO_LAYOUT:
                return after
    return NO_LAYOUT


@kernel
def can_lay(hand: Hand, layout: int) -> bool:
    """Whether any integer is among those."""
    goal, is_aimed_at = goal_of(layout), False
    for index in range(hand.goal_count):
        is_aimed_at |= hand.goals[index] == goal
    if not is_aimed_at:
        return False
    if needs_solver(hand):  # whose layouts come in rising order
        return next_layout(hand, goal, wilds_in(hand), layout - 1) == layout
    target = hand.tables.goals[goal]
    for index in range(target.part_count):
        part = target.parts[index]
        ways = _complete_ways(hand, part, wilds_in(hand))
        while any_way(ways):
            if part.block.layouts[first_way(ways)] == layout:
                return True
            ways = later_ways(ways)
    return False
