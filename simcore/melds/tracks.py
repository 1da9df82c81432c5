"""Hand each question about one goal to the method that follows it."""

from simcore.cards import CODES, WILD
from simcore.jit import Int8, Span, call, kernel, lowest, outlined
from simcore.jit.layout_sets import count_layouts
from simcore.melds.goal_tables import BY_CASES, BY_CLASSES, BY_SOLVER
from simcore.melds.hand import Hand, Track
from simcore.melds.methods import by_classes


@kernel
def begin(hand: Hand, track: Track, cards: Span[Int8]) -> int:
    if track.method == BY_CLASSES:
        return by_classes.begin(track, cards, hand.count[WILD])
    return call(track.solver.begin, hand, track, cards)


@kernel
def follow(hand: Hand, track: Track, card: int, change: int) -> int:
    if track.method != BY_CLASSES:
        return call(track.solver.follow, hand, track, card, change)
    if change > 0:
        return by_classes.gain(track, card, hand.count[WILD])
    return by_classes.lose(track, card, hand.count[WILD])


@kernel
def helpful(hand: Hand, track: Track, cards: int, further: int) -> int:
    """With `further`, which is for phases, those that help a layout one card behind the best."""
    if track.method == BY_CASES:
        return track.helping & cards
    if track.method == BY_SOLVER:
        return call(track.solver.helpful, hand, track, cards, further)
    if cards & (cards - 1) or further:
        return by_classes.helpful(track, further, hand.count[WILD]) & cards
    return cards if by_classes.helps(track, lowest(cards | 1 << CODES - 1), hand.count[WILD]) else 0


@kernel
def spare(hand: Hand, track: Track, held: int, highest_only: int) -> int:
    if track.method != BY_CLASSES:
        return call(track.solver.spare, hand, track, held, highest_only)
    return by_classes.spare(track, held, hand.count[WILD])


@outlined
def next_layout(hand: Hand, track: Track, wilds: int, slack: int, after: int) -> int:
    """Of a phase. `slack` is no more than the track's `missing`."""
    if track.method == BY_CLASSES:
        return by_classes.next_layout(track, wilds, slack, after)
    return call(track.solver.next_layout, hand, track, wilds, slack, after)


@kernel
def count_within(hand: Hand, track: Track, distance: int) -> int:
    """The layouts of a phase that are at most so many cards away."""
    if track.method == BY_CLASSES:
        return count_layouts(by_classes.within(track, distance, hand.count[WILD]))
    return call(track.solver.count_within, hand, track, distance)


@kernel
def drop_dead(hand: Hand, track: Track) -> None:
    if track.method == BY_CLASSES:
        by_classes.drop_dead(track, hand.supply)
    else:
        call(track.solver.drop_dead, hand, track)
