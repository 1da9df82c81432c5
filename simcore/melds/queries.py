"""Ask a hand which cards would help it, and which it can spare."""

from simcore.cards import CODES
from simcore.jit import call, each, highest, kernel, lowest, popcount
from simcore.melds.fast_path import fast_helps, fast_spare, fast_wanted
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.tracker import spares_class, spares_wild, wants_class, wants_wild


@kernel
def helps(hand: Hand, card: int) -> bool:
    """Whether this card would lower `missing`."""
    if hand.on_fast_path:
        return fast_helps(hand, card)
    if needs_solver(hand):
        return call(hand.tables.helpful, hand, 1 << card) != 0
    found = False
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        if card == hand.wild:
            wanted = wants_wild(tracker)
        else:
            wanted = wants_class(tracker, tracker.block.class_of[card])
        found |= wanted & (tracker.missing == hand.missing)
    return found


@kernel
def can_spare(hand: Hand, card: int) -> bool:
    """Whether `missing` stays as it is without this card, which the hand holds."""
    if hand.on_fast_path:
        return fast_spare(hand) >> card & 1 != 0
    if needs_solver(hand):
        return call(hand.tables.spare, hand, 1 << card, 1) != 0
    found = hand.goal_count == 0
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        if card == hand.wild:
            spared = spares_wild(tracker)
        else:
            spared = spares_class(tracker, tracker.block.class_of[card])
        found |= spared & (tracker.missing == hand.missing)
    return found


@kernel
def helpful(hand: Hand, cards: int) -> int:
    """Those of a set of cards that would lower `missing`."""
    if not cards & (cards - 1):
        return cards * helps(hand, lowest(cards | 1 << CODES - 1))
    if hand.on_fast_path:
        return fast_wanted(hand, hand.trackers[0].best) & cards * (hand.missing > 0)
    if needs_solver(hand):
        return call(hand.tables.helpful, hand, cards)
    found = 0
    if popcount(cards) <= hand.size:  # fewer than there are classes, as a rule
        for card in each(cards):
            found |= helps(hand, card) << card
        return found
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        if tracker.missing == hand.missing:
            found |= wants_wild(tracker) << hand.wild
            for card_class in range(tracker.block.classes):
                found |= wants_class(tracker, card_class) * tracker.block.members[card_class]
    return found & cards


@kernel
def spare(hand: Hand, cards: int) -> int:
    """Those of a set of cards that the hand holds and can lose without raising `missing`."""
    if hand.on_fast_path:
        return fast_spare(hand) & cards
    if needs_solver(hand):
        return call(hand.tables.spare, hand, cards, 0)
    found = 0
    for card in each(cards & hand.held):
        found |= can_spare(hand, card) << card
    return found


@kernel
def highest_spare(hand: Hand, cards: int) -> int:
    """The highest of `spare(hand, cards)`, or -1, found without looking at the others."""
    if hand.on_fast_path:
        return highest(fast_spare(hand) & cards)
    if needs_solver(hand):
        return highest(call(hand.tables.spare, hand, cards, 1))
    cards &= hand.held
    while cards and not can_spare(hand, highest(cards)):
        cards ^= 1 << highest(cards)
    return highest(cards)
