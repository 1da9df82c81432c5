"""Go through the ways in which a hand can lay a goal now."""

from simcore.jit import call, kernel
from simcore.jit.ways import Ways, any_way, count_ways, first_way, later_ways
from simcore.melds.book import NO_LAYOUT, Block, Part, choice_in, goal_of
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.tracker import Tracker, ways_within


@kernel
def tracker_of(hand: Hand, part: Part) -> Tracker:
    index = 0
    while hand.trackers[index].block.index != part.block.index:
        index += 1
    return hand.trackers[index]


@kernel
def first_past(block: Block, ways: Ways, after: int) -> int:
    while any_way(ways):
        if block.layouts[first_way(ways)] > after:
            return block.layouts[first_way(ways)]
        ways = later_ways(ways)
    return NO_LAYOUT


@kernel
def next_layout(hand: Hand, goal: int, wilds: int, after: int) -> int:
    """The first complete layout past `after` with at most this many wilds, or NO_LAYOUT."""
    if needs_solver(hand):
        return call(hand.book.search_layouts, hand, goal, wilds, 0, after)
    target = hand.book.goals[goal]
    for index in range(target.part_count):
        part = target.parts[index]
        complete = part.ways & ways_within(tracker_of(hand, part), 0, wilds)
        layout = first_past(part.block, complete, after)
        if layout != NO_LAYOUT:
            return layout
    return NO_LAYOUT


@kernel
def only_layout(hand: Hand) -> int:
    """The layout of a complete hand if it plainly has no other with as few wilds, else NO_LAYOUT."""
    tracker = hand.trackers[0]
    if not hand.express or hand.goal_count > 1 or count_ways(tracker.best) > 1:
        return NO_LAYOUT
    return tracker.block.layouts[first_way(tracker.best)]


@kernel
def is_layout(hand: Hand, layout: int) -> bool:
    """Whether any integer is a layout of one of the hand's goals."""
    for index in range(hand.goal_count):
        if hand.goals[index] == goal_of(layout):
            target, exists = hand.book.goals[goal_of(layout)], True
            for group in range(target.groups):
                exists &= choice_in(target, layout, group) < target.options[group]
            return exists
    return False
