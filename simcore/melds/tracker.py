"""Follow a hand's distance from 256 ways at once, as cards come and go.

A way lacks `loose` naturals in all, `strict` of them in slots barred to wilds. So it is
max(loose - wilds, strict) cards from complete, and `missing` is the least of that over the ways.
"""

from typing import Annotated

from simcore.cards import CODES, HAND_SIZE
from simcore.jit import Int8, Ref, Row, Struct, clear, kernel
from simcore.jit.ways import Tally, Ways, all_ways_if, any_way, below, count_down, count_up, least
from simcore.melds.book import Block, use_of


class Tracker(Struct):
    loose: Tally
    strict: Tally
    live: Ways  # the ways of the goals that the hand aims at
    best: Ways  # those that are just `missing` cards away
    loose_slack: Ways  # those that could lack one more natural and be no further away
    strict_slack: Ways
    held: Annotated[Row[Int8], CODES]  # by class
    block: Ref[Block]
    missing: int


@kernel
def ways_within(tracker: Tracker, missing: int, wilds: int) -> Ways:
    ways = tracker.live & below(tracker.loose, min(missing + wilds, HAND_SIZE) + 1)
    return ways & below(tracker.strict, missing + 1) if tracker.block.has_strict else ways


@kernel
def _settle(tracker: Tracker, missing: int, wilds: int) -> None:
    tracker.missing = missing
    tracker.best = ways_within(tracker, missing, wilds)
    tracker.loose_slack = below(tracker.loose, min(missing + wilds, HAND_SIZE + 1))
    if tracker.block.has_strict:
        tracker.strict_slack = below(tracker.strict, missing)
    else:
        tracker.strict_slack = all_ways_if(missing > 0)


@kernel
def measure(tracker: Tracker, wilds: int) -> None:
    """Find `missing` from the tallies alone."""
    missing = max(least(tracker.loose, tracker.live) - wilds, 0)
    while tracker.block.has_strict and not any_way(ways_within(tracker, missing, wilds)):
        missing += 1
    _settle(tracker, missing, wilds)


@kernel
def count_cards(tracker: Tracker, cards: Row[Int8]) -> None:
    """Set the tallies for a whole new hand."""
    block = tracker.block
    loose, strict = block.slots, block.strict_slots
    clear(tracker.held)
    for index in range(len(cards)):
        card_class = block.class_of[cards[index]]
        copies = tracker.held[card_class] + 1
        tracker.held[card_class] = copies
        use = use_of(block, card_class, copies)
        loose = count_down(loose, use.loose)
        if block.has_strict:
            strict = count_down(strict, use.strict)
    tracker.loose, tracker.strict = loose, strict


@kernel
def wants_class(tracker: Tracker, card_class: int) -> bool:
    """Whether one more natural of this class lowers `missing`."""
    use = use_of(tracker.block, card_class, tracker.held[card_class] + 1)
    loose, strict = tracker.loose_slack | use.loose, tracker.strict_slack | use.strict
    return any_way(tracker.best & loose & strict)


@kernel
def spares_class(tracker: Tracker, card_class: int) -> bool:
    """Whether `missing` stays as it is with one natural of this class less."""
    use = use_of(tracker.block, card_class, tracker.held[card_class])
    loose, strict = tracker.loose_slack | ~use.loose, tracker.strict_slack | ~use.strict
    return any_way(tracker.best & loose & strict)


@kernel
def wants_wild(tracker: Tracker) -> bool:
    return any_way(tracker.best & tracker.strict_slack)


@kernel
def spares_wild(tracker: Tracker) -> bool:
    return any_way(tracker.best & tracker.loose_slack)


@kernel
def track_gain(tracker: Tracker, card: int, is_wild: bool, wilds: int) -> None:
    """`wilds` is the number held afterwards."""
    block = tracker.block
    card_class = block.class_of[card]
    helped = wants_class(tracker, card_class) | (is_wild & wants_wild(tracker))
    copies = tracker.held[card_class] + 1
    tracker.held[card_class] = copies
    use = use_of(block, card_class, copies)
    tracker.loose = count_down(tracker.loose, use.loose)
    if block.has_strict:
        tracker.strict = count_down(tracker.strict, use.strict)
    _settle(tracker, tracker.missing - helped, wilds)


@kernel
def track_loss(tracker: Tracker, card: int, is_wild: bool, wilds: int) -> None:
    block = tracker.block
    card_class = block.class_of[card]
    spared = spares_wild(tracker) if is_wild else spares_class(tracker, card_class)
    copies = tracker.held[card_class]
    tracker.held[card_class] = copies - 1
    use = use_of(block, card_class, copies)
    tracker.loose = count_up(tracker.loose, use.loose)
    if block.has_strict:
        tracker.strict = count_up(tracker.strict, use.strict)
    _settle(tracker, tracker.missing + 1 - spared, wilds)
