"""Follow a hand's distance from 256 ways at once, as cards come and go.

A way lacks `loose` naturals in all, `strict` of them in slots barred to wilds. So it is
max(loose - wilds, strict) cards from complete, and `missing` is the least of that over the ways.
"""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Int16, Ref, Span, Struct, copy, each, kernel
from simcore.jit.ways import Tally, Ways, any_way, below, count_down, count_up, least
from simcore.melds.goal_tables import MOST_TRACKED, Block, Use


class Tracker(Struct):
    loose: Tally
    strict: Tally
    live: Ways  # the ways of the goals that the hand aims at
    best: Ways  # those that are just `missing` cards away
    loose_slack: Ways  # those that could lack one more natural and be no further away
    strict_slack: Ways
    held: Annotated[Span[Int16], CODES]  # by class: the place in `uses` of the last card held
    block: Ref[Block]
    missing: int


@kernel
def those_within(tracker: Tracker, ways: Ways, missing: int, wilds: int) -> Ways:
    ways = ways & below(tracker.loose, min(missing + wilds, MOST_TRACKED) + 1)
    return ways & below(tracker.strict, missing + 1)


@kernel
def ways_within(tracker: Tracker, missing: int, wilds: int) -> Ways:
    return those_within(tracker, tracker.live, missing, wilds)


@kernel
def missing_among(tracker: Tracker, ways: Ways, wilds: int) -> int:
    """From the tallies alone."""
    missing = max(least(tracker.loose, ways) - wilds, 0)
    while tracker.block.has_strict and not any_way(those_within(tracker, ways, missing, wilds)):
        missing += 1
    return missing


@kernel
def _settle(tracker: Tracker, missing: int, wilds: int) -> None:
    tracker.missing, tracker.best = missing, ways_within(tracker, missing, wilds)
    tracker.loose_slack = below(tracker.loose, min(missing + wilds, MOST_TRACKED + 1))
    tracker.strict_slack = below(tracker.strict, missing)


@kernel
def measure(tracker: Tracker, wilds: int) -> None:
    _settle(tracker, missing_among(tracker, tracker.live, wilds), wilds)


@kernel
def count_card(tracker: Tracker, card: int) -> Use:
    """Hold one more card, and return its use. The tallies are the caller's to move."""
    block = tracker.block
    card_class = block.class_of[card]
    place = tracker.held[card_class] + 1
    tracker.held[card_class] = place
    return block.uses[place]


@kernel
def uncount_card(tracker: Tracker, card: int) -> Use:
    block = tracker.block
    card_class = block.class_of[card]
    place = tracker.held[card_class]
    tracker.held[card_class] = place - 1
    return block.uses[place]


@kernel
def count_cards(tracker: Tracker, cards: Span[Int8]) -> None:
    """Set the tallies for a whole new hand."""
    block = tracker.block
    loose, strict, has_strict = block.slots, block.strict_slots, block.has_strict
    copy(tracker.held, block.no_cards)
    for index in range(len(cards)):
        use = count_card(tracker, cards[index])
        loose = count_down(loose, use.loose)
        if has_strict:
            strict = count_down(strict, use.strict)
    tracker.loose, tracker.strict = loose, strict


@kernel
def use_of(tracker: Tracker, card_class: int, further: int) -> Use:
    """The ways with a slot for the last card held of a class, or for one so many further."""
    return tracker.block.uses[tracker.held[card_class] + further]


@kernel
def _nearer(tracker: Tracker, use: Use) -> Ways:
    """The best ways that come a card nearer with this use."""
    return tracker.best & (tracker.loose_slack | use.loose) & (tracker.strict_slack | use.strict)


@kernel
def _unmoved(tracker: Tracker, use: Use) -> Ways:
    """The best ways that stay as near without it."""
    return tracker.best & (tracker.loose_slack | ~use.loose) & (tracker.strict_slack | ~use.strict)


@kernel
def wants_class(tracker: Tracker, card_class: int) -> bool:
    """Whether one more natural of this class lowers `missing`."""
    return any_way(_nearer(tracker, use_of(tracker, card_class, 1)))


@kernel
def wanted_by(tracker: Tracker, ways: Ways, classes: int, missing: int) -> tuple[int, bool]:
    """The naturals that bring nearer some ways that are so many away, and whether a wild does."""
    slack = below(tracker.strict, missing)
    loose, strict, found = ways & slack, ways & ~slack, 0
    for card_class in each(classes):
        use = use_of(tracker, card_class, 1)
        found |= (
            any_way(loose & use.loose | strict & use.strict) * tracker.block.members[card_class]
        )
    return found, any_way(loose)


@kernel
def spares_class(tracker: Tracker, card_class: int) -> bool:
    """Whether `missing` stays as it is with one natural of this class less."""
    return any_way(_unmoved(tracker, use_of(tracker, card_class, 0)))


@kernel
def wants_wild(tracker: Tracker) -> bool:
    return any_way(tracker.best & tracker.strict_slack)


@kernel
def spares_wild(tracker: Tracker) -> bool:
    return any_way(tracker.best & tracker.loose_slack)


@kernel
def track_gain(tracker: Tracker, card: int, is_wild: bool, wilds: int) -> None:
    """`wilds` is the number held afterwards."""
    use = count_card(tracker, card)
    helped = any_way(_nearer(tracker, use)) | (is_wild & wants_wild(tracker))
    tracker.loose = count_down(tracker.loose, use.loose)
    tracker.strict = count_down(tracker.strict, use.strict)
    _settle(tracker, tracker.missing - helped, wilds)


@kernel
def track_loss(tracker: Tracker, card: int, is_wild: bool, wilds: int) -> None:
    use = uncount_card(tracker, card)
    spared = spares_wild(tracker) if is_wild else any_way(_unmoved(tracker, use))
    tracker.loose = count_up(tracker.loose, use.loose)
    tracker.strict = count_up(tracker.strict, use.strict)
    _settle(tracker, tracker.missing + 1 - spared, wilds)
