"""The method for phases whose groups compete for cards, or that have thousands of layouts.

For every layout a hand keeps the counts of tables/conditions.py, 256 at a time. A layout is within
so many cards of complete if each count is within that of its need.
"""

from typing import Annotated

from simcore.cards import NATURALS, SKIP, SKIPS, WILD, WILDS
from simcore.jit import (
    Int8,
    Int32,
    Span,
    Struct,
    clear,
    each,
    highest,
    kernel,
    outlined,
    popcount,
    present,
    rarely,
    scratch,
    section,
)
from simcore.jit.layout_sets import (
    LAYOUTS_A_SET,
    LayoutSet,
    Tally,
    all_if,
    any_layout,
    below,
    count_down,
    count_layouts,
    count_up,
    count_up_twice,
    exactly,
    first_place,
    from_place,
    no_counts,
    no_layouts,
    without_first,
)
from simcore.limits import MAX_DECK
from simcore.melds.card_lists import Counts
from simcore.melds.goal_tables import NO_LAYOUT, HallTable
from simcore.melds.hand import Hand, Track, counts_in

# The kernels are compiled for goals with one condition and with two, whose loops then vanish, and
# for all others together.
_ANY_SHAPE = 0
_USUAL_HAND = 10


class _Rows(Struct):
    of: Annotated[Span[Int32], MAX_DECK]


class _Cards(Struct):
    cards: Annotated[Span[Int8], MAX_DECK]


@kernel
def _conditions(track: Track, shape: int) -> int:
    return shape if shape else track.goal.hall.conditions


@kernel
def _row(hall: HallTable, count: Span[Int8], card: int, held: int) -> int:
    """The uses of a card, beside the others of its number. `held` is 1 if it is in the counts."""
    first, weights = card & ~3, hall.weights
    place = (card >> 2) * weights[4] + (card & 3) - held * weights[card & 3]
    for color in range(4):
        place += count[first + color] * weights[color]
    return hall.row_of[place]


@kernel
def _allowed(track: Track, count: Span[Int8], distance: int) -> int:
    """How many of so many missing cards may be other than skips."""
    return distance - max(track.goal.skips - count[SKIP], 0)


@kernel
def _least(track: Track, condition: int, allowed: int, wilds: int) -> int:
    hall, usable = track.goal.hall, min(wilds, track.goal.most_wilds)
    return hall.needs[condition] - allowed - usable * hall.takes_wilds[condition]


@kernel
def _within(
    hand: Hand, track: Track, start: int, distance: int, wilds: int, shape: int
) -> LayoutSet:
    """Of one block."""
    counts, allowed = counts_in(hand, track), _allowed(track, hand.count, distance)
    layouts = counts[start].live & all_if(allowed >= 0)
    for condition in range(_conditions(track, shape)):
        least = max(_least(track, condition, max(allowed, 0), wilds), 0)
        layouts = layouts & ~below(counts[start + condition].cards, least)
    return layouts


@kernel
def _settle(hand: Hand, track: Track, starts: int, shape: int) -> None:
    """Find the layouts within `missing`, which can lie only in these blocks."""
    counts, wilds, near = counts_in(hand, track), hand.count[WILD], 0
    allowed = _allowed(track, hand.count, track.missing)
    least = _least(track, 0, allowed, wilds)
    # No layout does better than the best, so with one condition those are the tight ones.
    if shape == 1 and allowed > 0 and least >= 0:
        for start in each(starts):
            count = counts[start]
            best = count.best = count.tight = count.live & exactly(count.cards, least)
            near |= any_layout(best) << start
    else:
        for start in each(starts):
            best = counts[start].best = _within(hand, track, start, track.missing, wilds, shape)
            near |= any_layout(best) << start
            for condition in range(_conditions(track, shape)):
                count = counts[start + condition]
                least = _least(track, condition, max(allowed, 0), wilds)
                count.tight = exactly(count.cards, max(least, 0)) & all_if(least >= 0)
    track.near_blocks = near


@kernel
def _bears(hand: Hand, track: Track, card: int, gains: bool, held: int, shape: int) -> bool:
    """Whether a best layout comes nearer with one more of a card, or stays with one less."""
    goal, counts, found = track.goal, counts_in(hand, track), no_layouts()
    hall, skips_lacking = goal.hall, max(goal.skips - hand.count[SKIP] + held * (card == SKIP), 0)
    if rarely(card == SKIP):
        return track.near_blocks != 0 and (skips_lacking > 0) == gains
    if gains and track.missing <= skips_lacking:
        return False
    row = _row(hall, hand.count, card, held) * hall.counts if card < WILD else 0
    for start in each(track.near_blocks | hall.always):
        layouts = counts[start].best
        for condition in range(_conditions(track, shape)):
            if card < WILD:
                use = hall.uses[row + start + condition].layouts
            else:
                is_usable = hand.count[WILD] - held < goal.most_wilds
                use = all_if(is_usable and hall.takes_wilds[condition] != 0)
            layouts = layouts & ~(counts[start + condition].tight & (~use if gains else use))
        found = found | layouts
    return any_layout(found)


@kernel
def _list_rows(rows: _Rows, hall: HallTable, cards: Span[Int8]) -> None:
    """Where the uses of each card begin, as they come one after another."""
    so_far = scratch(Counts)
    clear(so_far)
    for place in range(len(cards)):
        card = cards[place]
        rows.of[place] = _row(hall, so_far.of, card, 0) * hall.counts
        so_far.of[card] += card < WILD


@kernel
def _count_cards(hall: HallTable, rows: _Rows, cards: int, at: int) -> Tally:
    uses = section(hall.uses, at, len(hall.uses) - at)
    tally = count_up(no_counts(), uses[rows.of[0]].layouts) if cards & 1 else no_counts()
    for place in range(cards & 1, cards, 2):
        tally = count_up_twice(
            tally, uses[rows.of[place]].layouts, uses[rows.of[place + 1]].layouts
        )
    return tally


@kernel
def _count_new_hand(hand: Hand, track: Track, cards: Span[Int8]) -> None:
    hall, counts, rows = track.goal.hall, counts_in(hand, track), scratch(_Rows)
    _list_rows(rows, hall, cards)
    for at in range(hall.counts):
        if len(cards) == _USUAL_HAND:  # a known length lets the loop be unrolled
            counts[at].cards = _count_cards(hall, rows, _USUAL_HAND, at)
        else:
            counts[at].cards = _count_cards(hall, rows, len(cards), at)
        counts[at].live = hall.all[at].layouts


@kernel
def _measure(hand: Hand, track: Track, shape: int) -> None:
    missing, starts = track.goal.size, track.goal.hall.starts
    for start in each(starts):
        while any_layout(_within(hand, track, start, missing - 1, hand.count[WILD], shape)):
            missing -= 1
    track.missing = missing
    _settle(hand, track, starts, shape)


@kernel
def _gain(hand: Hand, track: Track, card: int, shape: int) -> None:
    hall, counts = track.goal.hall, counts_in(hand, track)
    helps, starts = _bears(hand, track, card, True, 1, shape), hall.starts
    track.missing -= helps
    if card < WILD:
        row = _row(hall, hand.count, card, 1)
        uses, touched = section(hall.uses, row * hall.counts, hall.counts), hall.touched[row]
        for at in each((touched | hall.always) * ((1 << _conditions(track, shape)) - 1)):
            counts[at].cards = count_up(counts[at].cards, uses[at].layouts)
        starts = track.near_blocks | hall.always | (0 if helps else touched)
    _settle(hand, track, starts, shape)


@kernel
def _lose(hand: Hand, track: Track, card: int, shape: int) -> None:
    hall, counts = track.goal.hall, counts_in(hand, track)
    if card < WILD:
        row = _row(hall, hand.count, card, 0)
        uses, touched = section(hall.uses, row * hall.counts, hall.counts), hall.touched[row]
        for at in each((touched | hall.always) * ((1 << _conditions(track, shape)) - 1)):
            counts[at].cards = count_down(counts[at].cards, uses[at].layouts)
    starts = track.near_blocks | hall.always
    while True:
        _settle(hand, track, starts, shape)
        if track.near_blocks:
            return
        track.missing, starts = track.missing + 1, hall.starts


@kernel
def _follow(hand: Hand, track: Track, card: int, change: int, shape: int) -> None:
    _gain(hand, track, card, shape) if change > 0 else _lose(hand, track, card, shape)


@kernel
def begin(hand: Hand, track: Track, cards: Span[Int8]) -> int:
    _count_new_hand(hand, track, cards)
    if track.goal.hall.conditions == 1:
        _measure(hand, track, 1)
    elif track.goal.hall.conditions == 2:
        _measure(hand, track, 2)
    else:
        _measure(hand, track, _ANY_SHAPE)
    return track.missing


@kernel
def follow(hand: Hand, track: Track, card: int, change: int) -> int:
    if track.goal.hall.conditions == 1:
        _follow(hand, track, card, change, 1)
    elif track.goal.hall.conditions == 2:
        _follow(hand, track, card, change, 2)
    else:
        _follow(hand, track, card, change, _ANY_SHAPE)
    return track.missing


@kernel
def _bearing(hand: Hand, track: Track, cards: int, gains: bool, is_one: bool, shape: int) -> int:
    found = 0
    while cards and not (found and is_one):
        card = highest(cards)
        alike = cards & (1 << card if track.goal.has_color or card >= WILD else 15 << (card & ~3))
        found = found | alike * _bears(hand, track, card, gains, not gains, shape)
        cards = cards ^ alike
    return found


@kernel
def _bearing_in_shape(hand: Hand, track: Track, cards: int, gains: bool, is_one: bool) -> int:
    if track.goal.hall.conditions == 1:
        return _bearing(hand, track, cards, gains, is_one, 1)
    if track.goal.hall.conditions == 2:
        return _bearing(hand, track, cards, gains, is_one, 2)
    return _bearing(hand, track, cards, gains, is_one, _ANY_SHAPE)


@outlined
def _shift_best(hand: Hand, track: Track, change: int) -> None:
    """Take the layouts one card further for the best, or with -1 put that right again."""
    counts, starts, near = counts_in(hand, track), track.goal.hall.starts, 0
    track.missing += change
    _settle(hand, track, starts, _ANY_SHAPE)
    for start in each(starts):
        nearer = _within(hand, track, start, track.missing - 1, hand.count[WILD], _ANY_SHAPE)
        counts[start].best = counts[start].best & ~nearer
        near |= any_layout(counts[start].best) << start
    track.near_blocks = near


@kernel
def helpful(hand: Hand, track: Track, cards: int, further: int) -> int:
    if further:
        _shift_best(hand, track, 1)
    found = _bearing_in_shape(hand, track, cards & (NATURALS | WILDS | SKIPS), True, False)
    if further:
        _shift_best(hand, track, -1)
    return found


@kernel
def spare(hand: Hand, track: Track, cards: int, highest_only: int) -> int:
    return _bearing_in_shape(hand, track, cards, False, highest_only != 0)


@kernel
def next_layout(hand: Hand, track: Track, wilds: int, slack: int, after: int) -> int:
    hall, place = track.goal.hall, track.last_place
    is_hinted = 0 <= place < len(hall.layouts) and hall.layouts[place] == after
    place, is_reached = place + 1 if is_hinted else 0, is_hinted or after == NO_LAYOUT
    passed = place // LAYOUTS_A_SET * hall.conditions
    for start in each(track.near_blocks >> passed << passed):
        first = popcount(hall.starts & (1 << start) - 1) * LAYOUTS_A_SET
        left = _within(hand, track, start, slack, wilds, _ANY_SHAPE)
        left = from_place(left, max(place - first, 0))
        while any_layout(left):
            track.last_place, left = first + first_place(left), without_first(left)
            if is_reached:
                return hall.layouts[track.last_place]
            is_reached = hall.layouts[track.last_place] == after
    return NO_LAYOUT


@kernel
def count_within(hand: Hand, track: Track, distance: int) -> int:
    count = 0
    for start in each(track.goal.hall.starts):
        count += count_layouts(_within(hand, track, start, distance, hand.count[WILD], _ANY_SHAPE))
    return count


@kernel
def drop_dead(hand: Hand, track: Track) -> int:
    hall, counts, is_any_alive = track.goal.hall, counts_in(hand, track), False
    supply, rows, cards = scratch(_Cards), scratch(_Rows), 0
    for card in each(present(hand.supply) & NATURALS):
        for _ in range(hand.supply[card]):
            supply.cards[cards], cards = card, cards + 1
    _list_rows(rows, hall, section(supply.cards, 0, cards))
    for start in each(hall.starts):
        alive = counts[start].live & all_if(_allowed(track, hand.supply, 0) == 0)
        for condition in range(hall.conditions):
            least, tally = max(_least(track, condition, 0, hand.supply[WILD]), 0), no_counts()
            reached = all_if(least == 0)
            for place in range(cards):  # the tally may run over, once it has got there
                tally = count_up(tally, hall.uses[rows.of[place] + start + condition].layouts)
                reached = reached | exactly(tally, least)
            alive = alive & reached
        counts[start].best, is_any_alive = alive, is_any_alive or any_layout(alive)
    for start in each(hall.starts if is_any_alive else 0):
        counts[start].live = counts[start].best
    _measure(hand, track, _ANY_SHAPE)
    return 0
