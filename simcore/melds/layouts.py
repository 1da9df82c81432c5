"""Go through the ways in which a hand can lay a goal now."""

from simcore.jit import call, kernel
from simcore.jit.ways import any_way, first_way, later_ways
from simcore.melds.book import NO_LAYOUT, Part, choice_in, goal_of
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.tracker import Tracker, ways_within


@kernel
def tracker_of(hand: Hand, part: Part) -> Tracker:
    index = 0
    while hand.trackers[index].block.index != part.block.index:
        index += 1
    return hand.trackers[index]


@kernel
def next_layout(hand: Hand, goal: int, wilds: int, after: int) -> int:
    """The complete layout with at most this many wilds that follows `after`, or NO_LAYOUT."""
    if needs_solver(hand):
        return call(hand.book.search_layouts, hand, goal, wilds, 0, after)
    target, reached = hand.book.goals[goal], after == NO_LAYOUT
    for index in range(target.part_count):
        part = target.parts[index]
        ways = part.ways & ways_within(tracker_of(hand, part), 0, wilds)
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
        if hand.express or tracker.missing == hand.missing:
            return tracker.block.layouts[first_way(tracker.best)]
    return NO_LAYOUT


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
