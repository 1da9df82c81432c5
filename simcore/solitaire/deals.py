"""Count the deals that hold a phase, whatever its groups.

The deal is built up one number at a time. All that matters about the cards so far is, for each
layout, how many more cards each of its conditions can afford to leave uncounted. Layouts that ask
the same of the numbers to come are merged, and so are deals that leave the same prospects.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from simcore.cards import COLORS, HIGHEST_NUMBER, NATURALS, WILD, members
from simcore.melds.tables.conditions import (
    cards_counted,
    conditions_of,
    count_conditions,
    holdings,
    recolored,
)
from simcore.melds.tables.picks import Options, count_picks, list_picks
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import options_of

# By the cards still to come, and then by the prospects that are open, as packed flags: the deals.
Deals = defaultdict[int, Counter[bytes]]

_STEPS_IN_PYTHON = 300  # for each deal, as against one for each flag


def _flags(known: Counter[bytes], size: int) -> np.ndarray:
    """By deal. One more flag at the end is never set."""
    packed = np.frombuffer(b"".join(known), np.uint8).reshape(len(known), -1)
    return np.unpackbits(packed, axis=1, count=size + 1).view(bool)


def _add(known: Counter[bytes], flags: np.ndarray, counts: Sequence[int], times: int = 1) -> None:
    packed = np.packbits(flags, axis=1)
    for at in np.flatnonzero(flags.any(axis=1)).tolist():
        known[packed[at].tobytes()] += counts[at] * times


class Column:
    def __init__(self, demands: np.ndarray, spares: np.ndarray, copies: Sequence[int]) -> None:
        layouts = len(demands)
        self._spares, self._size = spares, layouts * len(spares)
        # A number that nothing is asked of keeps the rows from ever being empty.
        later = np.concatenate([demands[:, :, 1:], 0 * demands[:, :, :1]], axis=2)
        self.later, merged = np.unique(later, axis=0, return_inverse=True)
        self._order = np.argsort(merged.ravel(), kind="stable")
        self._starts = np.flatnonzero(np.diff(merged.ravel()[self._order], prepend=-1))
        full = cards_counted(self.later.ravel(), np.array([copies]))
        self._capacity = full.reshape(self.later.shape).sum(axis=2)
        held = holdings(max(copies))
        held = held[(held <= copies).all(axis=1)]
        distinct, places = np.unique(demands[self._order, :, 0], return_inverse=True)
        self._places = places.reshape(layouts, -1)
        self._effects = Counter[tuple[int, ...]]()
        for cards, count in zip(held.tolist(), cards_counted(distinct, held), strict=True):
            effect = (sum(cards), *(sum(cards) - count).tolist())
            self._effects[effect] += math.prod(map(math.comb, copies, cards))

    def take_sure(self, deals: Deals) -> Iterator[tuple[int, int]]:
        """Remove the deals that can spare all the cards to come, and give that number with each."""
        for left, known in ((left, known) for left, known in deals.items() if known):
            is_sure = np.tile((self._spares == left).all(axis=1), len(self._order))
            sure = _flags(known, self._size)[:, :-1][:, is_sure].sum(axis=1).tolist()
            yield left, sum(known.pop(key) for key in list(itertools.compress(known, sure)))

    def steps_for(self, deals: Deals) -> int:
        pairs = sum(len(deals[left]) for left in deals for e in self._effects if e[0] <= left)
        return pairs * (self._size + _STEPS_IN_PYTHON)

    def advance(self, deals: Deals, colors: int) -> Deals:
        after, spares, shape = Deals(Counter), self._spares, self._spares[-1] + 1
        flags = {left: _flags(known, self._size) for left, known in deals.items() if known}
        for (cards, *wasted), ways_to_hold in self._effects.items():
            before = spares + np.array(wasted)[self._places][:, None]
            place = np.ravel_multi_index(tuple(np.moveaxis(before, 2, 0)), shape, mode="clip")
            is_afforded = (before < shape).all(axis=2)
            source = np.where(is_afforded, self._order[:, None] * len(spares) + place, self._size)
            for left in (left for left in flags if left >= cards):
                is_open = np.logical_or.reduceat(flags[left][:, source], self._starts, axis=1)
                is_open = (is_open & self._matters(left - cards)).reshape(len(is_open), -1)
                _add(after[left - cards], is_open, list(deals[left].values()), ways_to_hold)
        return self._with_colors_sorted(after, colors)

    def _matters(self, left: int) -> np.ndarray:
        """No more can go uncounted than are left, and no fewer than the later slots leave over."""
        least = left - self._capacity[:, None]
        return ((self._spares <= left) & (self._spares >= least)).all(axis=2)

    def _with_colors_sorted(self, deals: Deals, colors: int) -> Deals:
        """Where a goal treats all colours alike, merge deals that differ only in their names."""
        layout_of, sources = {layout.tobytes(): at for at, layout in enumerate(self.later)}, {}
        for order in itertools.permutations(range(colors)):
            layouts = recolored(self.later, [*order, *range(colors, len(COLORS))])
            if any(layout.tobytes() not in layout_of for layout in layouts):
                return deals
            sources[order] = np.argsort([layout_of[layout.tobytes()] for layout in layouts])
        # Any measure of a colour's prospects will do, if it does not depend on the colour's name.
        alone = np.array([recolored(self.later, [color]) for color in range(colors)])
        marks = np.sin(alone * (1 + np.arange(alone[0, 0].size)).reshape(alone.shape[2:]))
        weights = marks.sum(axis=(2, 3))[:, :, None] * np.cos(np.arange(len(self._spares)))
        weights, merged = np.round(weights * 999).reshape(colors, -1).T, Deals(Counter)
        for left, known in ((left, known) for left, known in deals.items() if known):
            flags = _flags(known, len(weights))[:, :-1]
            orders = np.argsort(flags @ weights, axis=1)
            by_layout = flags.reshape(len(flags), len(self.later), -1)
            for order, source in sources.items():
                chosen = (orders == order).all(axis=1)
                by_layout[chosen] = by_layout[chosen][:, source]
            _add(merged[left], by_layout.reshape(flags.shape), list(known.values()))
        return merged


_MOST_PROSPECTS = 400_000
_MOST_STEPS = 600_000_000  # some seconds


def count_complete_deals(goal: Goal, rules: Rules) -> int | None:
    """None where counting would take too long."""
    options, dealt = options_of(goal, rules.meld_rules), rules.hand_size
    if goal.is_row or count_picks(goal, options) > 20_000 or count_conditions(options) > 16:
        return None
    conditions = conditions_of(options, list_picks(goal, options))
    demands = np.stack([condition.demands for condition in conditions], axis=1)
    shape = [dealt - condition.need + 1 for condition in conditions]
    if len(demands) * math.prod(shape) > _MOST_PROSPECTS:
        return None
    spares = np.array(list(np.ndindex(*shape)))  # a prospect is a layout, and one of these
    is_strict, deals = np.array([not c.counts_wilds for c in conditions]), Deals(Counter)
    for wilds, skips in _specials(goal, rules):
        is_open = (spares + skips + wilds * is_strict < shape).all(axis=1)
        key = np.packbits(np.tile(is_open, len(demands))).tobytes()
        deals[dealt - wilds - skips][key] += _deals_with(wilds, skips, rules)
    steps = complete = 0
    for number in range(HIGHEST_NUMBER):
        to_come = rules.copies[len(COLORS) * number : WILD]
        column = Column(demands, spares, to_come[: len(COLORS)])
        complete += sum(
            count * math.comb(sum(to_come), left) for left, count in column.take_sure(deals)
        )
        steps += column.steps_for(deals)
        if steps > _MOST_STEPS:
            return None
        deals, demands = column.advance(deals, rules.colors), column.later
    return complete + deals[0].total() - _count_without_natural(goal, options, rules)


def _specials(goal: Goal, rules: Rules) -> list[tuple[int, int]]:
    pairs = itertools.product(range(rules.wilds + 1), range(goal.cards_in("skip"), rules.skips + 1))
    return [(wilds, skips) for wilds, skips in pairs if wilds + skips <= rules.hand_size]


def _deals_with(wilds: int, skips: int, rules: Rules) -> int:
    return math.comb(rules.wilds, wilds) * math.comb(rules.skips, skips)


def _count_without_natural(goal: Goal, options: Options, rules: Rules) -> int:
    """The deals in which wilds alone meet the conditions, and no natural fits anywhere."""
    slots = {slot for group in options for option in group for slot in option.slots}
    if any(slot.accepts & NATURALS and not slot.takes_wild for slot in slots):
        return 0
    useless = [card for card in members(NATURALS) if not any(s.accepts >> card & 1 for s in slots)]
    others = sum(rules.copies[card] for card in useless)
    return sum(
        _deals_with(wilds, skips, rules) * math.comb(others, rules.hand_size - wilds - skips)
        for wilds, skips in _specials(goal, rules)
        if wilds >= goal.size - goal.cards_in("skip")
    )
