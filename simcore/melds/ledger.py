"""The solver for phases whose groups compete for cards, or that have thousands of ways.

For every way a hand keeps the counts of conditions.py, 256 at a time. A way is within so many cards
of complete if each count is within that of its need. This gives the very answers of the search in
solver.py, to which it leaves the hands with so many wilds that a phase's one natural matters.
"""

from typing import Annotated

from simcore.cards import CODES, NATURALS, SKIP, SKIPS, WILD, WILDS
from simcore.jit import (
    Int8,
    Int32,
    Span,
    Struct,
    clear,
    each,
    highest,
    kernel,
    lowest,
    popcount,
    rarely,
    scratch,
    section,
)
from simcore.jit.ways import (
    WAYS_PER_SET,
    Ways,
    all_ways_if,
    any_way,
    below,
    count_down,
    count_up,
    count_up_twice,
    exactly,
    first_way,
    later_ways,
    no_counts,
    no_ways,
    ways_from,
)
from simcore.limits import MAX_HAND
from simcore.melds import solver
from simcore.melds.card_lists import Counts
from simcore.melds.goal_tables import MAX_LINES, NO_LAYOUT, Ledger, bare_layout
from simcore.melds.hand import Hand, Line, lines_of

_NO_ROW = -1  # for a wild

# A hand's shape is the number of conditions of its only goal. The kernels are compiled for the
# shapes 1 and 2, whose loops then vanish, and for all others together.
_ANY_SHAPE = 0


class _Rows(Struct):
    of: Annotated[Span[Int32], MAX_HAND + 1]


@kernel
def _goals(hand: Hand, shape: int) -> int:
    return 1 if shape else hand.goal_count


@kernel
def _ledger(hand: Hand, index: int, shape: int) -> Ledger:
    return hand.ledger if shape else hand.tables.goals[hand.goals[index]].ledger


@kernel
def _conditions(ledger: Ledger, shape: int) -> int:
    return shape if shape else ledger.conditions


@kernel
def _row(ledger: Ledger, count: Span[Int8], card: int, held: int) -> int:
    """The uses of a card, beside the others of its number. `held` is 1 if it is in the counts."""
    first, weights = card & ~3, ledger.weights
    place = (card >> 2) * weights[4] + (card & 3) - held * weights[card & 3]
    for color in range(4):
        place += count[first + color] * weights[color]
    return ledger.row_of[place]


@kernel
def _allowed(hand: Hand, ledger: Ledger, missing: int) -> int:
    """How many of the missing cards may be other than skips."""
    return missing - max(ledger.skips - hand.count[SKIP], 0)


@kernel
def _least(ledger: Ledger, condition: int, allowed: int, wilds: int) -> int:
    return ledger.needs[condition] - allowed - wilds * ledger.counts_wilds[condition]


@kernel
def _within(
    ledger: Ledger, lines: Span[Line], start: int, allowed: int, wilds: int, shape: int
) -> Ways:
    """Those ways of one block that lack no more than is allowed."""
    ways = all_ways_if(allowed >= 0)
    for condition in range(_conditions(ledger, shape)):
        least = max(_least(ledger, condition, max(allowed, 0), wilds), 0)
        ways = ways & ~below(lines[start + condition].count, least)
    return ways


@kernel
def _count(ledger: Ledger, lines: Span[Line], row: int, change: int, shape: int) -> None:
    uses = section(ledger.uses, row * ledger.lines, ledger.lines)
    moved = (ledger.touched[row] | ledger.always) * ((1 << _conditions(ledger, shape)) - 1)
    for at in each(moved * (change > 0)):
        lines[at].count = count_up(lines[at].count, uses[at].ways)
    for at in each(moved * (change < 0)):
        lines[at].count = count_down(lines[at].count, uses[at].ways)


@kernel
def _settle(
    ledger: Ledger, lines: Span[Line], starts: int, allowed: int, wilds: int, shape: int
) -> int:
    """Find the best ways, which can lie only in these blocks, and return those that have some."""
    near, least = 0, _least(ledger, 0, allowed, wilds)
    # No way does better than the best, so with one condition those are the tight ones.
    if shape == 1 and allowed > 0 and least >= 0:
        for start in each(starts):
            best = lines[start].best = lines[start].tight = exactly(lines[start].count, least)
            near |= any_way(best) << start
        return near
    for start in each(starts):
        best = lines[start].best = _within(ledger, lines, start, allowed, wilds, shape)
        near |= any_way(best) << start
        for condition in range(_conditions(ledger, shape)):
            line = lines[start + condition]
            least = _least(ledger, condition, max(allowed, 0), wilds)
            line.tight = exactly(line.count, max(least, 0)) & all_ways_if(least >= 0)
    return near


@kernel
def _update(hand: Hand, missing: int, card: int, change: int, shape: int) -> None:
    """Count a card in or out, or with no change begin."""
    first = near = 0
    for index in range(_goals(hand, shape)):
        ledger = _ledger(hand, index, shape)
        lines, starts = section(lines_of(hand), first, ledger.lines), ledger.starts
        if change and card < WILD:
            row = _row(ledger, hand.count, card, change > 0)
            _count(ledger, lines, row, change, shape)
            moved = ledger.touched[row] * (change > 0) | -(missing > hand.missing)
            starts &= hand.near_blocks >> first | ledger.always | moved
        allowed = _allowed(hand, ledger, missing)
        near |= _settle(ledger, lines, starts, allowed, hand.count[WILD], shape) << first
        first += ledger.lines
    hand.near_blocks = near


@kernel
def _bears(hand: Hand, card: int, gains: bool, held: int, shape: int) -> bool:
    """Whether a best way comes nearer with one more of a card, or stays as near with one less."""
    lines, first, found = lines_of(hand), 0, no_ways()
    for index in range(_goals(hand, shape)):
        ledger, skips = _ledger(hand, index, shape), hand.count[SKIP] - held * (card == SKIP)
        near, lacking = hand.near_blocks >> first & ledger.starts, max(ledger.skips - skips, 0)
        if rarely(card == SKIP):
            found = found | all_ways_if(near != 0 and (lacking > 0) == gains)
        elif not gains or hand.missing > lacking:
            row = _row(ledger, hand.count, card, held) * ledger.lines if card < WILD else _NO_ROW
            for start in each(near | ledger.always):
                ways = lines[first + start].best
                for condition in range(_conditions(ledger, shape)):
                    if card < WILD:
                        use = ledger.uses[row + start + condition].ways
                    else:
                        use = all_ways_if(ledger.counts_wilds[condition] != 0)
                    ways = ways & ~(
                        lines[first + start + condition].tight & (~use if gains else use)
                    )
                found = found | ways
        first += ledger.lines
    return any_way(found)


@kernel
def _make_room(hand: Hand) -> None:
    """Unless one of the hand's goals has no ledger, or they are too large together."""
    total = 0
    for index in range(hand.goal_count):
        target = hand.tables.goals[hand.goals[index]]
        total += target.lines if target.lines else MAX_LINES + 1
        hand.ledger_wilds = min(hand.ledger_wilds, target.size - target.skips - 1)
    hand.ledger_wilds *= total <= MAX_LINES
    hand.line_count, hand.shape = total * (hand.ledger_wilds > 0), _ANY_SHAPE
    if hand.line_count and hand.goal_count == 1:
        hand.ledger = _ledger(hand, 0, _ANY_SHAPE)
        hand.shape = hand.ledger.conditions


@kernel
def _count_all(hand: Hand, ledger: Ledger, lines: Span[Line]) -> None:
    rows, so_far, cards, left = scratch(_Rows), scratch(Counts), 0, hand.held & NATURALS
    clear(so_far)
    rows.of[0] = 0
    while left:
        card = lowest(left)
        rows.of[cards], cards = _row(ledger, so_far.of, card, 0) * ledger.lines, cards + 1
        so_far.of[card] += 1
        left ^= (so_far.of[card] == hand.count[card]) << card
    for at in range(ledger.lines):
        count = count_up(
            no_counts(), ledger.uses[rows.of[0] + at].ways & all_ways_if(cards & 1 != 0)
        )
        for place in range(cards & 1, cards, 2):
            one, other = ledger.uses[rows.of[place] + at], ledger.uses[rows.of[place + 1] + at]
            count = count_up_twice(count, one.ways, other.ways)
        lines[at].count = count


@kernel
def _count_new_hand(hand: Hand, shape: int) -> int:
    """Returns `missing`, as far as the ledger knows."""
    missing, first, wilds = CODES, 0, hand.count[WILD]
    for index in range(_goals(hand, shape)):
        ledger, size = _ledger(hand, index, shape), hand.tables.goals[hand.goals[index]].size
        lines = section(lines_of(hand), first, ledger.lines)
        missing, first = min(missing, size), first + ledger.lines
        _count_all(hand, ledger, lines)
        for start in each(ledger.starts):
            allowed = _allowed(hand, ledger, missing - 1)
            while any_way(_within(ledger, lines, start, allowed, wilds, shape)):
                missing, allowed = missing - 1, allowed - 1
    return missing


@kernel
def _measure(hand: Hand, card: int, change: int, shape: int) -> int:
    if change == 0:
        missing = _count_new_hand(hand, shape)
    else:
        missing = hand.missing + (change < 0) - _bears(hand, card, change > 0, change > 0, shape)
    if rarely(hand.count[WILD] + (card == WILD and change < 0) >= hand.ledger_wilds):
        missing = solver.measure(hand, card, change)
    _update(hand, missing, card, change, shape)
    return missing


@kernel
def measure(hand: Hand, card: int, change: int) -> int:
    if change == 0:
        _make_room(hand)
    if rarely(hand.line_count == 0):
        return solver.measure(hand, card, change)
    if hand.shape == 1:
        return _measure(hand, card, change, 1)
    if hand.shape == 2:
        return _measure(hand, card, change, 2)
    return _measure(hand, card, change, _ANY_SHAPE)


@kernel
def _bearing(hand: Hand, cards: int, gains: bool, highest_only: int, shape: int) -> int:
    found = 0
    while cards and not (found and highest_only):
        card = highest(cards)
        found, cards = (
            found | _bears(hand, card, gains, not gains, shape) << card,
            cards ^ 1 << card,
        )
    return found


@kernel
def _bearing_in_shape(hand: Hand, cards: int, gains: bool, highest_only: int) -> int:
    if hand.shape == 1:
        return _bearing(hand, cards, gains, highest_only, 1)
    if hand.shape == 2:
        return _bearing(hand, cards, gains, highest_only, 2)
    return _bearing(hand, cards, gains, highest_only, _ANY_SHAPE)


@kernel
def helpful(hand: Hand, cards: int) -> int:
    if rarely(hand.count[WILD] >= hand.ledger_wilds):
        return solver.helpful(hand, cards)
    return _bearing_in_shape(hand, cards & (NATURALS | WILDS | SKIPS), True, 0)


@kernel
def spare(hand: Hand, cards: int, highest_only: int) -> int:
    if rarely(hand.count[WILD] >= hand.ledger_wilds):
        return solver.spare(hand, cards, highest_only)
    return _bearing_in_shape(hand, cards & hand.held, False, highest_only)


@kernel
def next_layout(hand: Hand, goal: int, wilds: int, after: int) -> int:
    if rarely(hand.count[WILD] >= hand.ledger_wilds):
        return solver.next_layout(hand, goal, wilds, after)
    first = index = 0
    while hand.goals[index] != goal:
        first, index = first + _ledger(hand, index, _ANY_SHAPE).lines, index + 1
    ledger, after = _ledger(hand, index, _ANY_SHAPE), after - bare_layout(goal)
    lines, allowed = section(lines_of(hand), first, ledger.lines), _allowed(hand, ledger, 0)
    way = hand.last_way
    way = way + 1 if 0 <= way < len(ledger.layouts) and ledger.layouts[way] == after else 0
    passed = way // WAYS_PER_SET * ledger.conditions
    for start in each((hand.near_blocks >> first & ledger.starts) >> passed << passed):
        block_start = popcount(ledger.starts & (1 << start) - 1) * WAYS_PER_SET
        ways = _within(ledger, lines, start, allowed, wilds, _ANY_SHAPE)
        ways = ways_from(ways, max(way - block_start, 0))
        while any_way(ways):
            hand.last_way, ways = block_start + first_way(ways), later_ways(ways)
            if ledger.layouts[hand.last_way] > after:
                return bare_layout(goal) | ledger.layouts[hand.last_way]
    return NO_LAYOUT
