"""Look past `missing`: at each goal, at the next-best layouts, and at those that have died.

A vast goal would take thousands of searches for that, so it has no outs, no counts and no dead
layouts. Goals are named by their place in the hand.
"""

from simcore.cards import CODES, JOKER, JOKERS, NATURALS, SKIPS, TILES, WILD, WILDS
from simcore.jit import (
    Int8,
    Ref,
    Span,
    Struct,
    call,
    copy,
    kernel,
    lowest,
    outlined,
    rarely,
    scratch,
)
from simcore.jit.layout_sets import LayoutSet, any_layout, count_layouts
from simcore.limits import MAX_HAND
from simcore.melds import tracks
from simcore.melds.goal_tables import BY_CASES, BY_CLASSES, BY_SOLVER
from simcore.melds.hand import Hand, Track, pull, put
from simcore.melds.methods import by_cases, by_classes
from simcore.melds.queries import can_spare
from simcore.melds.updates import add_card, remove_card


@kernel
def _track(hand: Hand, index: int) -> Track:
    if rarely(hand.gained | hand.lost != 0):
        by_cases.catch_up(hand)
    return hand.tracks[index]


@kernel
def missing_for(hand: Hand, index: int) -> int:
    return _track(hand, index).missing


@kernel
def outs_for(hand: Hand, index: int, further: int = 0) -> int:
    """The cards that bring it nearer; with `further`, one of its next-best layouts."""
    track = _track(hand, index)
    cards = TILES | JOKERS if hand.wild == JOKER else NATURALS | WILDS | SKIPS
    return 0 if track.goal.is_vast else tracks.helpful(hand, track, cards, further)


@kernel
def _may_change(track: Track, card: int, change: int) -> bool:
    if track.method == BY_CASES:
        return by_cases.may_change(track, card, change)
    if track.method == BY_SOLVER or card == WILD:
        return True
    among = track.live if change > 0 else track.best
    return any_layout(among & by_classes.use_of(track, card, change > 0))


@kernel
def goals_changed_by(hand: Hand, card: int, change: int, farthest: int) -> int:
    """Of those so near, all whose `missing` or outs one card more, or with -1 less, may change."""
    found = 0
    for index in range(hand.goal_count):
        track = _track(hand, index)
        found |= ((track.missing <= farthest) & _may_change(track, card, change)) << index
    return found


@outlined
def _shift(hand: Hand, track: Track, card: int, change: int) -> None:
    """For one track of a solver, until the change is undone."""
    put(hand, card) if change > 0 else pull(hand, card)
    call(track.solver.follow, hand, track, card, change)


@kernel
def look_after(hand: Hand, index: int, card: int, change: int) -> tuple[int, int]:
    """Its `missing` and outs, were that change made."""
    track = _track(hand, index)
    if track.method == BY_CASES:
        return by_cases.look_after(hand, track, card, change)
    if track.method == BY_CLASSES:
        sketch, wilds = scratch(Track), hand.count[WILD] + change * (card == WILD)
        copy(sketch, track)
        by_classes.gain(sketch, card, wilds) if change > 0 else by_classes.lose(sketch, card, wilds)
        return sketch.missing, by_classes.helpful(sketch, 0, wilds)
    _shift(hand, track, card, change)
    missing, outs = track.missing, outs_for(hand, index)
    _shift(hand, track, card, -change)
    return missing, outs


@outlined
def _outs_after_loss(hand: Hand, card: int) -> int:
    return look_after(hand, 0, card, -1)[1]


@kernel
def outs_without(hand: Hand, card: int, outs: int) -> int:
    """For a hand with one goal, which has these outs and can spare this natural."""
    track = hand.tracks[0]
    if rarely(not hand.on_fast_path or track.missing == 0):
        return _outs_after_loss(hand, card)
    use = by_classes.use_of(track, card, 0)
    if not any_layout(track.best & use):
        return outs
    return by_classes.outs_of(track, track.best & ~use, hand.count[WILD])


@kernel
def is_idle(hand: Hand, card: int) -> bool:
    """If it can be told at once that none of the best layouts uses this held card."""
    track = hand.tracks[0]
    is_plain = hand.on_fast_path and track.missing > 0 and card != WILD
    return is_plain and not any_layout(track.best & by_classes.use_of(track, card, 0))


@kernel
def next_outs_among(hand: Hand, cards: int) -> int:
    """Those that bring a next-best layout nearer, for a hand with one goal that it lacks."""
    if not hand.on_fast_path or cards & (cards - 1) or not cards & NATURALS:
        return cards & outs_for(hand, 0, 1) if cards else 0
    track = hand.tracks[0]
    layouts = by_classes.next_best(track, hand.count[WILD])
    return cards * any_layout(layouts & by_classes.use_of(track, lowest(cards), 1))


@kernel
def count_nearest(hand: Hand, index: int) -> tuple[int, int]:
    """How many layouts of a phase are the best, and how many are one card behind those."""
    track = hand.tracks[index]
    if track.goal.is_vast:
        return 0, 0
    if track.method == BY_CLASSES and track.missing:
        return count_layouts(track.best), count_layouts(
            by_classes.next_best(track, hand.count[WILD])
        )
    best = tracks.count_within(hand, track, track.missing)
    return best, tracks.count_within(hand, track, track.missing + 1) - best


@outlined
def _count_backers(hand: Hand, track: Track, card: int) -> tuple[int, int]:
    """A layout that is further away without the card drops out of one of two counts."""
    near = call(track.solver.count_within, hand, track, hand.missing + 1)
    using = near + call(track.solver.count_within, hand, track, hand.missing)
    _shift(hand, track, card, -1)
    for distance in range(hand.missing, hand.missing + 2):
        using -= call(track.solver.count_within, hand, track, distance)
    _shift(hand, track, card, 1)
    return using, near


@outlined
def _backing(hand: Hand, card: int) -> float:
    using = near = idle_wilds = 0
    # With a wild to spare, no layout would miss a natural.
    while hand.missing == 0 and hand.goal_count > 0 and can_spare(hand, WILD):
        remove_card(hand, WILD)
        idle_wilds += 1
    for index in range(hand.goal_count):
        track = hand.tracks[index]
        if track.missing > hand.missing + 1 or track.goal.is_vast:
            continue
        if track.method == BY_CLASSES:
            layouts = by_classes.within(track, hand.missing + 1, hand.count[WILD])
            users = count_layouts(layouts & by_classes.use_of(track, card, 0))
            using, near = using + users, near + count_layouts(layouts)
        else:
            users, all_near = _count_backers(hand, track, card)
            using, near = using + users, near + all_near
    for _ in range(idle_wilds):
        add_card(hand, WILD)
    return using / max(near, 1)


class Backers(Struct):
    """The layouts that are at most one card behind a hand's best."""

    layouts: LayoutSet
    hand: Ref[Hand]
    count: int  # or 0, where they are not at hand


@kernel
def find_backers(backers: Backers, hand: Hand) -> None:
    backers.hand, backers.count, track = hand, 0, hand.tracks[0]
    if hand.on_fast_path and hand.missing:
        backers.layouts = track.best | by_classes.next_best(track, hand.count[WILD])
        backers.count = count_layouts(backers.layouts)


@kernel
def backing(backers: Backers, card: int) -> float:
    """The share of them that use this held natural."""
    if rarely(not backers.count):
        return _backing(backers.hand, card)
    use = by_classes.use_of(backers.hand.tracks[0], card, 0)
    return count_layouts(backers.layouts & use) / backers.count


@outlined
def drop_dead_layouts(sketch: Hand, unseen: Span[Int8]) -> None:
    """Forget those that lack more dead naturals than there are wilds, if a phase has others."""
    for card in range(CODES):
        sketch.supply[card] = sketch.count[card] + unseen[card]
    sketch.supply[WILD] = sketch.count[WILD]
    sketch.missing = MAX_HAND
    for index in range(sketch.goal_count):
        if not sketch.tracks[index].goal.is_vast:
            tracks.drop_dead(sketch, sketch.tracks[index])
        sketch.missing = min(sketch.missing, sketch.tracks[index].missing)
