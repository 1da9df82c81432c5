"""Go through the ways in which a hand can lay a goal now."""

from simcore.jit import call, each, kernel
from simcore.jit.ways import WAYS_PER_SET, Ways, word_of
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
    for word in range(WAYS_PER_SET // 64):
        for way in each(word_of(ways, word)):
            if block.layouts[64 * word + way] > after:
                return block.layouts[64 * word + way]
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
def is_layout(hand: Hand, layout: int) -> bool:
    """Whether any integer is a layout of one of the hand's goals."""
    for index in range(hand.goal_count):
        if hand.goals[index] == goal_of(layout):
            target, exists = hand.book.goals[goal_of(layout)], True
            for group in range(target.groups):
                exists &= choice_in(target, layout, group) < target.options[group]
            return exists
    return False
