"""Go through the layouts in which a hand can lay a phase.

They have one order: by falling sum of their numbers, and then by their own number. A phase with
more than 1,024 layouts has them by their own number alone.
"""

from simcore.jit import kernel
from simcore.melds import tracks
from simcore.melds.goal_tables import NO_LAYOUT, goal_of
from simcore.melds.hand import Hand, wilds_in
from simcore.melds.methods import by_classes
from simcore.melds.methods.by_search import search_layouts


@kernel
def next_layout(hand: Hand, index: int, wilds: int, after: int) -> int:
    """The next for the hand's nth goal that is complete with so many wilds, or NO_LAYOUT."""
    track = hand.tracks[index]
    return NO_LAYOUT if track.missing else tracks.next_layout(hand, track, wilds, 0, after)


@kernel
def next_of_any_goal(hand: Hand, after: int) -> int:
    """All the layouts that the hand can lay, one by one, from NO_LAYOUT to NO_LAYOUT."""
    for index in range(hand.goal_count):
        if after == NO_LAYOUT or goal_of(after) == hand.goals[index]:
            after = next_layout(hand, index, wilds_in(hand), after)
            if after != NO_LAYOUT:
                return after
    return NO_LAYOUT


@kernel
def next_by_number(hand: Hand, index: int, number: int) -> int:
    """The complete layout whose number comes next, after any integer."""
    return search_layouts(hand, hand.tracks[index], wilds_in(hand), 0, number)


@kernel
def can_lay(hand: Hand, layout: int) -> bool:
    """Whether any integer is a layout that it can lay."""
    for index in range(hand.goal_count):
        if hand.goals[index] == goal_of(layout):
            return next_by_number(hand, index, layout - 1) == layout
    return False


@kernel
def likely_layout(hand: Hand) -> int:
    """Of the nearest layouts of the richest nearest goal, the first that takes the fewest wilds."""
    if hand.on_fast_path:
        return by_classes.first_best(hand.tracks[0])
    best, layout = -1, NO_LAYOUT
    for index in range(hand.goal_count):
        is_richer = best < 0 or hand.tracks[index].goal.points > hand.tracks[best].goal.points
        if hand.tracks[index].missing == hand.missing and is_richer:
            best = index
    for wilds in range(wilds_in(hand) + 1 if best >= 0 else 0):
        if layout == NO_LAYOUT:
            layout = tracks.next_layout(hand, hand.tracks[best], wilds, hand.missing, NO_LAYOUT)
    return layout
