"""Ask a hand which cards would help it, and which it can spare."""

from simcore.cards import CODES, SKIPS, WILD
from simcore.jit import call, highest, kernel, lowest
from simcore.melds.hand import Hand, has_follower
from simcore.melds.methods import by_classes


@kernel
def _helpful(hand: Hand, cards: int) -> int:
    return call(hand.follower.helpful, hand, hand.tracks[0], cards, 0) if has_follower(hand) else 0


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


@kernel
def _spare(hand: Hand, held: int, highest_only: int) -> int:
    if not has_follower(hand):
        return held
    return call(hand.follower.spare, hand, hand.tracks[0], held, highest_only)


@kernel
def spare(hand: Hand, cards: int) -> int:
    """Those of a set of cards that the hand holds and can lose without raising `missing`."""
    if hand.on_fast_path:
        return by_classes.spare(hand.tracks[0], cards & hand.held, hand.count[WILD])
    return _spare(hand, cards & hand.held, 0)


@kernel
def can_spare(hand: Hand, card: int) -> bool:
    return spare(hand, 1 << card) != 0


@kernel
def highest_spare(hand: Hand, naturals: int) -> int:
    """The highest of `spare(hand, naturals)`, or NO_CARD, found without looking at the others."""
    if hand.on_fast_path:
        return by_classes.highest_spare(hand.tracks[0], naturals & hand.held, hand.count[WILD])
    return highest(_spare(hand, naturals & hand.held, 1))


@kernel
def needs_its_skips(hand: Hand) -> bool:
    return not hand.on_fast_path and not _spare(hand, SKIPS, 0)
