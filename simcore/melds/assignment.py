"""Put a hand's cards into the slots of a layout: a maximum matching, high cards first."""

from typing import Annotated

from simcore.cards import CODES, NO_CARD, SKIPS, WILD
from simcore.jit import Int8, Span, Struct, copy, each, highest, kernel, lowest, outlined
from simcore.limits import MAX_DEALT
from simcore.melds.goal_tables import goal_of, option_in
from simcore.melds.hand import Hand


class Assignment(Struct):
    left: Annotated[Span[Int8], CODES]
    free: int  # the set of cards still left
    slots: int
    strict: int  # the set of slots that take no wild
    empty: int  # how many slots got no natural
    strict_empty: int
    accepts: Annotated[Span[int], MAX_DEALT]
    cards: Annotated[Span[Int8], MAX_DEALT]  # the natural in each slot, or NO_CARD
    robbed_by: Annotated[Span[Int8], MAX_DEALT]


@kernel
def _place_free_card(assignment: Assignment, slot: int) -> bool:
    fitting = assignment.accepts[slot] & assignment.free
    card = highest(fitting)
    if fitting:
        assignment.cards[slot] = card
        assignment.left[card] -= 1
        assignment.free ^= (assignment.left[card] == 0) << card
    return fitting != 0


@kernel
def _place_by_exchange(assignment: Assignment, empty: int) -> bool:
    """Fill a slot with another's card, which takes a third's, and so on down to a free card."""
    seen = waiting = 1 << empty
    while waiting:
        robber = lowest(waiting)
        waiting ^= 1 << robber
        for slot in each(~seen & ((1 << assignment.slots) - 1)):
            card = assignment.cards[slot]
            if card == NO_CARD or not assignment.accepts[robber] >> card & 1:
                continue
            assignment.robbed_by[slot] = robber
            seen, waiting = seen | 1 << slot, waiting | 1 << slot
            if _place_free_card(assignment, slot):
                while slot != empty:
                    slot = assignment.robbed_by[slot]
                    assignment.cards[slot], card = card, assignment.cards[slot]
                return True
    return False


@kernel
def _fill_slots(assignment: Assignment, slots: int, contested: bool) -> int:
    empty = 0
    for slot in each(slots):
        if not _place_free_card(assignment, slot):
            empty += not (contested and _place_by_exchange(assignment, slot))
    return empty


@outlined
def assign(assignment: Assignment, hand: Hand, layout: int, groups: int) -> None:
    """Fill the first groups of a layout with as many naturals as can be placed."""
    copy(assignment.left, hand.count)
    assignment.free = hand.held
    slots = strict = 0
    for group in range(groups):
        option = option_in(hand.tables, layout, group)
        strict |= option.strict << slots
        for place in range(option.size):
            assignment.accepts[slots] = option.accepts[place]
            assignment.cards[slots] = NO_CARD
            slots += 1
    assignment.slots, assignment.strict = slots, strict
    contested = hand.tables.goals[goal_of(layout)].contested
    assignment.strict_empty = _fill_slots(assignment, strict, contested)
    assignment.empty = assignment.strict_empty + _fill_slots(
        assignment, (1 << slots) - 1 - strict, contested
    )


@kernel
def allot(assignment: Assignment) -> None:
    """Narrow what each slot accepts to the card that it got."""
    for slot in range(assignment.slots):
        assignment.accepts[slot] = (
            0 if assignment.cards[slot] == NO_CARD else 1 << assignment.cards[slot]
        )


@kernel
def _lacking_if_no_natural(assignment: Assignment) -> int:
    """A natural, and the skips that are asked for, which no wild can stand for either."""
    lacking = 1
    for slot in range(assignment.slots):
        if 0 <= assignment.cards[slot] < WILD:
            return 0
        lacking += assignment.cards[slot] == NO_CARD and assignment.accepts[slot] == SKIPS
    return lacking


@kernel
def shortfall(assignment: Assignment, wilds: int, needs_natural: bool) -> int:
    """How many further cards the filled slots need."""
    at_least = _lacking_if_no_natural(assignment) if needs_natural else 0
    return max(assignment.empty - wilds, assignment.strict_empty, at_least)
