"""Count the deals that hold a phase, whatever its groups.

The deal is built up one number at a time. All that matters about the cards so far is, for each
layout, how many more cards each of its conditions can afford to leave uncounted. Layouts that ask
the same of the numbers to come are merged, and so are deals that leave the same prospects.
"""

import itertools
import math
from collections import Counter

import numpy as np

from simcore.cards import COLORS, HIGHEST_NUMBER, NATURALS, WILD, members
from simcore.melds.tables.conditions import conditions_of, count_conditions
from simcore.melds.tables.picks import Options, count_picks, list_picks
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import options_of
from simcore.solitaire.next_number import Column, Deals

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
