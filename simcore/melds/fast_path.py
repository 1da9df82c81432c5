"""The fast path for the usual hand: one tracker, no strict slots, twelve classes at most.

A turn is a chain of steps that each wait for the last, so this path spends idle capacity to shorten
the chain. It keeps the class counts in one word, and asks about all classes at once with no
branch. Its `best` ways are those that lack the fewest naturals.
"""

from simcore.cards import SKIPS, WILD, WILDS
from simcore.jit import Int8, Span, kernel, rarely
from simcore.jit.ways import (
    Tally,
    Ways,
    all_ways_if,
    any_way,
    count_down,
    count_down_twice,
    count_up,
    exactly,
    least,
    marks,
    no_ways,
    union,
)
from simcore.melds.goal_tables import DEPTH, FAST_CLASSES, Block
from simcore.melds.hand import Hand, needs_solver

MOST_CARDS = 15


@kernel
def fits_fast_path(hand: Hand) -> bool:
    if hand.tracker_count != 1 or needs_solver(hand) or hand.size >= MOST_CARDS:
        return False
    return hand.trackers[0].block.on_fast_path


@kernel
def _use(block: Block, counts: int, shift: int, further: int) -> Ways:
    return block.uses[shift * (DEPTH // 4) + (counts >> shift & 15) + further].loose


@kernel
def fast_helps(hand: Hand, card: int) -> bool:
    tracker = hand.trackers[0]
    use = _use(tracker.block, hand.class_counts, tracker.block.shift_of[card], 1)
    return (any_way(tracker.best & use) | (card == WILD)) & (hand.missing > 0)


@kernel
def fast_wanted(hand: Hand, ways: Ways) -> int:
    """The cards that bring one of these ways nearer, which are not yet complete."""
    tracker, found = hand.trackers[0], no_ways()
    for card_class in range(FAST_CLASSES):
        wanting = ways & _use(tracker.block, hand.class_counts, 4 * card_class, 1)
        found = found | marks(wanting, tracker.block.marks[card_class])
    return union(found) | WILDS


@kernel
def fast_spare(hand: Hand) -> int:
    tracker, found = hand.trackers[0], no_ways()
    if rarely(hand.count[WILD] > hand.lacking):
        return hand.held
    for card_class in range(FAST_CLASSES):
        unmoved = tracker.best & ~_use(tracker.block, hand.class_counts, 4 * card_class, 0)
        found = found | marks(unmoved, tracker.block.marks[card_class])
    return (union(found) | SKIPS) & hand.held


@kernel
def fast_use(hand: Hand, card: int) -> Ways:
    """The ways that have a slot for the last held card of this one's class."""
    block = hand.trackers[0].block
    return _use(block, hand.class_counts, block.shift_of[card], 0)


@kernel
def _lack(hand: Hand, naturals: int) -> None:
    tracker = hand.trackers[0]
    hand.lacking, hand.missing = naturals, max(naturals - hand.count[WILD], 0)
    tracker.best = tracker.live & exactly(tracker.loose, naturals)


@kernel
def measure_fast(hand: Hand) -> None:
    tracker = hand.trackers[0]
    _lack(hand, least(tracker.loose, tracker.live))


@kernel
def tally_of(block: Block, shift_of: Span[Int8], cards: Span[Int8]) -> tuple[Tally, int]:
    """The naturals that each way lacks, and the count of each class, for a whole hand."""
    tally, counts = block.slots, 0
    for index in range(0, len(cards) - 1, 2):
        first, second = shift_of[cards[index] & 255], shift_of[cards[index + 1] & 255]
        one, other = _use(block, counts, first, 1), _use(block, counts + (1 << first), second, 1)
        tally, counts = count_down_twice(tally, one, other), counts + (1 << first) + (1 << second)
    if len(cards) & 1:
        last = shift_of[cards[len(cards) - 1] & 255]
        tally, counts = count_down(tally, _use(block, counts, last, 1)), counts + (1 << last)
    return tally, counts


@kernel
def fast_gain(hand: Hand, card: int) -> None:
    tracker = hand.trackers[0]
    shift = tracker.block.shift_of[card]
    use = _use(tracker.block, hand.class_counts, shift, 1)
    hand.class_counts += 1 << shift
    nearer, next_best = tracker.best & use, tracker.live & exactly(tracker.loose, hand.lacking + 1)
    helped = any_way(nearer)
    tracker.loose = count_down(tracker.loose, use)
    tracker.best = nearer | (tracker.best | next_best & use) & all_ways_if(not helped)
    hand.lacking -= helped
    hand.missing = max(hand.lacking - hand.count[WILD], 0)


@kernel
def fast_loss(hand: Hand, card: int) -> None:
    tracker = hand.trackers[0]
    shift = tracker.block.shift_of[card]
    use = _use(tracker.block, hand.class_counts, shift, 0)
    hand.class_counts -= 1 << shift
    tracker.loose, tracker.best = count_up(tracker.loose, use), tracker.best & ~use
    if rarely(not any_way(tracker.best)):
        _lack(hand, hand.lacking + 1)
    hand.missing = max(hand.lacking - hand.count[WILD], 0)
