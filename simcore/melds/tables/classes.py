"""The table with which a phase is followed by classes."""

import itertools

import numpy as np

from simcore import cards
from simcore.jit.layout_sets import DIGITS, LAYOUTS_A_SET
from simcore.limits import MAX_OPTION_BITS
from simcore.melds.goal_tables import (
    BY_CLASSES,
    CLASS_ROOM,
    CLASSES,
    COUNT_BITS,
    DEPTH,
    MOST_TALLIED,
    CompiledGoal,
)
from simcore.melds.tables.picks import Hands, count_picks, layouts_of, ordered_picks, packed_sets
from simcore.rules.goals import Goal
from simcore.rules.options import MeldRules, options_of

Partition = tuple[int, ...]

_COLORS = tuple(map(cards.colored, range(4)))
_PARTITIONS: tuple[Partition, ...] = (
    tuple(map(cards.numbered, range(1, cards.HIGHEST_NUMBER + 1))),
    _COLORS,
    (cards.EVENS, cards.ODDS),
    tuple(color & parity for color in _COLORS for parity in (cards.EVENS, cards.ODDS)),
)


def partition_of(goal: Goal, rules: MeldRules) -> Partition | None:
    """Up to twelve classes of interchangeable naturals, if all of a phase's slots agree on them."""
    groups = options_of(goal, rules)
    accepted = {slot.accepts for group in groups for option in group for slot in option.slots}
    known = _PARTITIONS
    if goal.cards_in("range") and len(accepted) < CLASSES - 1 and _are_disjoint(accepted):
        known += (tuple(filter(None, [*sorted(accepted), cards.NATURALS - sum(accepted)])),)
    return next((classes for classes in known if accepted <= set(classes)), None)


def _are_disjoint(kinds: set[int]) -> bool:
    return cards.SKIPS not in kinds and not any(a & b for a, b in itertools.combinations(kinds, 2))


def classes_by_card(partition: Partition) -> list[int]:
    return [
        next((number for number, members in enumerate(partition) if members >> card & 1), CLASSES)
        for card in range(cards.CODES)
    ]


def add_classes(entry: CompiledGoal, goal: Goal, rules: MeldRules, hands: Hands | None) -> bool:
    options, partition = options_of(goal, rules), partition_of(goal, rules)
    is_small = goal.size <= MOST_TALLIED and count_picks(goal, options) <= LAYOUTS_A_SET
    if entry.contested or not (partition and is_small):
        return False
    picks, slots = ordered_picks(goal, options), np.zeros((CLASS_ROOM, LAYOUTS_A_SET), int)
    for place, pick in enumerate(picks.tolist()):
        for group, picked in zip(options, pick, strict=True):
            for slot in group[picked].slots:
                slots[partition.index(slot.accepts), place] += 1
    table, entry.method = entry.classes, BY_CLASSES
    table.layouts = entry.number << MAX_OPTION_BITS | layouts_of(picks)
    table.all = packed_sets(np.arange(LAYOUTS_A_SET) < len(picks))
    members = np.pad(partition, (0, CLASSES - len(partition)))
    table.members = members.repeat(COUNT_BITS)
    table.class_of = np.multiply(classes_by_card(partition), COUNT_BITS)
    table.marks = members.repeat(4).view(np.uint8).reshape(-1, 1, 32)
    table.slots = packed_sets(slots.sum(axis=0) >> np.arange(DIGITS)[:, None] & 1)
    copies = np.arange(DEPTH)[:, None]
    uses = table.as_array()["uses"]["layouts"]
    uses[:] = packed_sets((slots[:, None] >= copies) & (copies > 0)).reshape(uses.shape)
    return True
