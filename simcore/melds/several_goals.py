"""Follow a hand with several goals, each by its own method."""

from simcore.jit import Int8, Span, highest, kernel
from simcore.limits import MAX_HAND
from simcore.melds import tracks
from simcore.melds.hand import Hand, Track


@kernel
def begin(hand: Hand, first: Track, cards: Span[Int8]) -> int:
    missing = MAX_HAND
    for index in range(hand.goal_count):
        missing = min(missing, tracks.begin(hand, hand.tracks[index], cards))
    return missing


@kernel
def follow(hand: Hand, first: Track, card: int, change: int) -> int:
    missing = MAX_HAND
    for index in range(hand.goal_count):
        missing = min(missing, tracks.follow(hand, hand.tracks[index], card, change))
    return missing


@kernel
def helpful(hand: Hand, first: Track, cards: int, further: int) -> int:
    found = 0
    for index in range(hand.goal_count):
        if hand.tracks[index].missing == hand.missing:
            found |= tracks.helpful(hand, hand.tracks[index], cards & ~found, 0)
    return found


@kernel
def spare(hand: Hand, first: Track, held: int, highest_only: int) -> int:
    found = 0
    for index in range(hand.goal_count):
        left = held & (-1 << highest(found) + 1 if highest_only else ~found)
        if left and hand.tracks[index].missing == hand.missing:
            found |= tracks.spare(hand, hand.tracks[index], left, highest_only)
    return found
