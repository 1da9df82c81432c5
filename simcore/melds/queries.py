"""Ask a hand which cards would help it, and which it can spare."""

from simcore.cards import CODES, SKIPS, WILD
from simcore.jit import highest, kernel, lowest, outlined
from simcore.melds import tracks
from simcore.melds.hand import Hand
from simcore.melds.methods import by_classes


@outlined
def _helpful(hand: Hand, cards: int) -> int:
    found = 0
    for index in range(hand.goal_count):
        if hand.tracks[index].missing == hand.missing:
            found |= tracks.helpful(hand, hand.tracks[index], cards & ~found, 0)
    return found


@kernel
def helpful(hand: Hand, cards: int) -> int:
    """Those of a set of cards that would lower `missing`."""
    if not hand.on_fast_path:
        return _helpful(hand, cards)
    if cards & (cards - 1):
        return by_classes.helpful(hand.tracks[0], 0, hand.count[WILD]) & cards
    return cards * helps(hand, lowest(cards | 1 << CODES - 1))


@kernel
def helps(hand: Hand, card: int) -> bool:
    if hand.on_fast_path:
        return by_classes.helps(hand.tracks[0], card, hand.count[WILD])
    return _helpful(hand, 1 << card) != 0


@outlined
def _spare(hand: Hand, held: int, highest_only: bool) -> int:
    found = 0 if hand.goal_count else held
    for index in range(hand.goal_count):
        left = held & (-1 << highest(found) + 1 if highest_only else ~found)
        if left and hand.tracks[index].missing == hand.missing:
            found |= tracks.spare(hand, hand.tracks[index], left, highest_only)
    return found


@kernel
def spare(hand: Hand, cards: int) -> int:
    """Those of a set of cards that the hand holds and can lose without raising `missing`."""
    if hand.on_fast_path:
        return by_classes.spare(hand.tracks[0], cards & hand.held, hand.count[WILD])
    return _spare(hand, cards & hand.held, False)


@kernel
def can_spare(hand: Hand, card: int) -> bool:
    return spare(hand, 1 << card) != 0


@kernel
def highest_spare(hand: Hand, cards: int) -> int:
    """The highest of `spare(hand, cards)`, or -1, found without looking at the others."""
    if hand.on_fast_path:
        return highest(by_classes.spare(hand.tracks[0], cards & hand.held, hand.count[WILD]))
    return highest(_spare(hand, cards & hand.held, True))


@kernel
def needs_its_skips(hand: Hand) -> bool:
    return not hand.on_fast_path and not _spare(hand, SKIPS, False)
