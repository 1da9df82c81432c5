"""Put a hand's cards into the slots of a layout: a maximum matching, high cards first."""

from typing import Annotated

from simcore.cards import CODES, HAND_SIZE, NO_CARD
from simcore.jit import Int8, Row, Struct, copy, each, highest, kernel, lowest
from simcore.melds.book import goal_of, option_in
from simcore.melds.hand import Hand


class Filling(Struct):
    left: Annotated[Row[Int8], CODES]
    free: int  # the set of cards still left
    slots: int
    strict: int  # the set of slots that take no wild
    empty: int  # how many slots got no natural
    strict_empty: int
    accepts: Annotated[Row[int], HAND_SIZE]
    cards: Annotated[Row[Int8], HAND_SIZE]  # the natural in each slot, or NO_CARD
    robbed_by: Annotated[Row[Int8], HAND_SIZE]


@kernel
def _place_free_card(filling: Filling, slot: int) -> bool:
    fitting = filling.accepts[slot] & filling.free
    card = highest(fitting)
    if fitting:
        filling.cards[slot] = card
        filling.left[card] -= 1
        filling.free ^= (filling.left[card] == 0) << card
    return fitting != 0


@kernel
def _place_by_exchange(filling: Filling, empty: int) -> bool:
    """Fill a slot with another's card, which takes a third's, and so on down to a free card."""
    seen = waiting = 1 << empty
    while waiting:
        robber = lowest(waiting)
        waiting ^= 1 << robber
        for slot in each(~seen & ((1 << filling.slots) - 1)):
            card = filling.cards[slot]
            if card == NO_CARD or not filling.accepts[robber] >> card & 1:
                continue
            filling.robbed_by[slot] = robber
            seen, waiting = seen | 1 << slot, waiting | 1 << slot
            if _place_free_card(filling, slot):
                while slot != empty:
                    slot = filling.robbed_by[slot]
                    filling.cards[slot], card = card, filling.cards[slot]
                return True
    return False


@kernel
def _fill_slots(filling: Filling, slots: int, contested: bool) -> int:
    empty = 0
    for slot in each(slots):
        if not _place_free_card(filling, slot):
            empty += not (contested and _place_by_exchange(filling, slot))
    return empty


@kernel
def fill(filling: Filling, hand: Hand, layout: int, groups: int) -> None:
    """Fill the first groups of a layout with as many naturals as can be placed."""
    copy(filling.left, hand.count)
    filling.free = hand.held
    slots = strict = 0
    for group in range(groups):
        option = option_in(hand.book, layout, group)
        strict |= option.strict << slots
        for place in range(option.size):
            filling.accepts[slots] = option.accepts[place]
            filling.cards[slots] = NO_CARD
            slots += 1
    filling.slots, filling.strict = slots, strict
    contested = hand.book.goals[goal_of(layout)].contested
    filling.strict_empty = _fill_slots(filling, strict, contested)
    filling.empty = filling.strict_empty + _fill_slots(
        filling, (1 << slots) - 1 - strict, contested
    )


@kernel
def allot(filling: Filling) -> None:
    """Narrow what each slot accepts to the card that it got."""
    for slot in range(filling.slots):
        filling.accepts[slot] = 0 if filling.cards[slot] == NO_CARD else 1 << filling.cards[slot]


@kernel
def shortfall(filling: Filling, wilds: int, needs_natural: bool) -> int:
    """How many further cards the filled slots need."""
    all_wild = needs_natural and filling.empty == filling.slots
    return max(filling.empty - wilds, filling.strict_empty, int(all_wild))
