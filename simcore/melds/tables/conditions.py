"""A phase as a few counts that must each reach a number, by Hall's marriage theorem.

A slot is *narrow* if it takes one number only, and otherwise *wide*. For any choice among the kinds
of wide slot, count the cards that those accept, and then the others that fill narrow slots. The
slots that a best matching leaves empty are the most by which such a count falls short of the slots
concerned. Each count is a sum over the twelve numbers, so one card moves it by a table lookup.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from simcore.cards import COLORS, HIGHEST_NUMBER, NATURALS, SKIPS
from simcore.melds.tables.picks import Options
from simcore.rules.options import Slot

# What a layout asks of one number is packed in an integer: four bits for the narrow slots of each
# colour, four for those of any colour, and a bit for each colour that a chosen wide slot accepts.
_ANY, _WIDE = 16, 20
_NUMBERS = np.arange(HIGHEST_NUMBER)

Slots = list[list[list[Slot]]]  # by group and option


@dataclass(frozen=True)
class Condition:
    need: int
    counts_wilds: bool
    is_wide: bool
    demands: np.ndarray  # by layout and number


def _parts(options: Options) -> Iterator[tuple[Slots, bool]]:
    """All the slots, which wilds help to fill, and then those that take no wild. Never skips."""
    slots = [[[s for s in o.slots if s.accepts != SKIPS] for o in group] for group in options]
    if any(slot.takes_wild for group in slots for slot in group[0]):
        yield slots, True
    strict = [[[s for s in option if not s.takes_wild] for option in group] for group in slots]
    if any(group[0] for group in strict):
        yield strict, False


def _wide_kinds(slots: list[Slot]) -> list[tuple[int, int]]:
    return list(Counter(s.accepts for s in slots if s.accepts and s.number < 0).items())


def count_conditions(options: Options) -> int:
    """At most."""
    return sum(2 ** sum(len(_wide_kinds(g[0])) for g in slots) for slots, _ in _parts(options))


def _narrow_demands(slots: list[Slot]) -> np.ndarray:
    demands = np.zeros(HIGHEST_NUMBER, np.int64)
    for slot in (slot for slot in slots if slot.number > 0):
        colors = slot.accepts >> 4 * (slot.number - 1)
        demands[slot.number - 1] += 1 << (_ANY if colors == 15 else 4 * (colors.bit_length() - 1))
    return demands


def conditions_of(options: Options, picks: np.ndarray) -> list[Condition]:
    found = []
    for slots, counts_wilds in _parts(options):
        picked = list(zip(slots, picks.T, strict=True))
        narrow = sum(np.array(list(map(_narrow_demands, group)))[pick] for group, pick in picked)
        kinds = [
            kind
            for group, pick in picked
            for kind in np.array(list(map(_wide_kinds, group)), np.int64)[pick].swapaxes(0, 1)
        ]
        others = sum(len(group[0]) for group in slots) - sum(kind[0, 1] for kind in kinds)
        for flags in itertools.product([False, True], repeat=len(kinds)):
            chosen = list(itertools.compress(kinds, flags))
            accepted = np.zeros(len(picks), np.int64)
            for kind in chosen:
                accepted |= kind[:, 0] & NATURALS
            if need := int(others + sum(kind[0, 1] for kind in chosen)):
                demands = narrow | (accepted[:, None] >> 4 * _NUMBERS & 15) << _WIDE
                found.append(Condition(need, counts_wilds, bool(chosen), demands))
    return found


def holdings(copies: int) -> np.ndarray:
    """Every layout to hold cards of one number, as a count for each colour. Red varies fastest."""
    return np.array(list(itertools.product(range(copies + 1), repeat=len(COLORS))))[:, ::-1]


def cards_counted(demands: np.ndarray, held: np.ndarray) -> np.ndarray:
    """By holding and demand: how many of the cards of one number count."""
    colors, held = np.arange(len(COLORS)), held[:, None, :]
    is_wide, own = demands[:, None] >> _WIDE + colors & 1, demands[:, None] >> 4 * colors & 15
    placed = np.where(is_wide, held, np.minimum(held, own))
    return placed.sum(axis=2) + np.minimum((held - placed).sum(axis=2), demands >> _ANY & 15)


def recolored(demands: np.ndarray, order: Sequence[int]) -> np.ndarray:
    """With the colours of `order` as the first, second and so on. Any others are left out."""
    moved = demands & 15 << _ANY
    for place, color in enumerate(order):
        moved |= (demands >> 4 * color & 15) << 4 * place
        moved |= (demands >> _WIDE + color & 1) << _WIDE + place
    return moved
