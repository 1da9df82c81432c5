"""Read a group that lies on the table: "R3 B3 W", "5 6 W 8", or "R5 R6 R7 R8 W=4"."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from simcore.cards import WILD
from simcore.notation.cards import Laid
from simcore.notation.rummy.moves import meaning_of
from simcore.rules.goals import RAINBOW, Goal, Group, TileGroup
from simcore.rules.options import MeldRules, Option, Slot, options_of


class Reading(NamedTuple):
    option: Option  # for a run, as long as it has grown
    numbers: list[int]  # that the cards stand for


def readings_of(laid: Laid, group: Group | TileGroup, rules: MeldRules) -> list[Reading]:
    """How these cards can be that group, with any hits. Their order settles what it can."""
    assert isinstance(group, Group)
    count, size = len(laid), group.size
    if count < size or (count > size and not group.takes_hits):
        return []
    if group.natural and count - laid.count(WILD) < size:
        return []
    orders = [[range(size)], [range(0)]]  # the slots of the first cards
    if group.pattern == "run" and not group.pairs:
        color = "" if group.color == RAINBOW and count > size else group.color
        group = replace(group, size=count, color=color, natural=group.natural and count == size)
        as_laid = [range(low, low + size) for low in range(count - size + 1)]
        orders = [[range(count)], [range(count)[::-1]], as_laid, [range(0)]]
    options = options_of(Goal((group,)), replace(rules, natural_in_every_group=False))[0]
    for places in orders:
        # The colours that a rainbow's wilds stand for make no difference to it.
        found = {
            (option.eligible, option.slots[0].number): Reading(option, numbers)
            for option, first in itertools.product(options, places)
            if (numbers := _numbers_in(laid, option, first))
        }
        if found:
            return list(found.values())
    return []


def _numbers_in(laid: Laid, option: Option, first: range) -> list[int]:
    """A group's slots are alike or share no card, so naturals pick first and any slot will do."""
    free, numbers = list(range(len(option.slots))), [0] * len(laid)

    def urgency(at: int) -> tuple[bool, ...]:
        return at >= len(first), laid[at] == WILD, not laid.meanings[at]

    for at in sorted(range(len(laid)), key=urgency):
        card, meaning = laid[at], laid.meanings[at]
        places = first[at : at + 1] or free
        fitting = [p for p in places if _fills(card, meaning, option, option.slots[p])]
        if fitting:
            free.remove(fitting[0])
            numbers[at] = option.slots[fitting[0]].number
        elif (
            at >= len(first)
            and not option.step
            and _fills(card, meaning, option, _hit(option, card))
        ):
            numbers[at] = _hit(option, card).number
        else:
            return []
    return [] if free else numbers


def _hit(option: Option, card: int) -> Slot:
    """Where a card goes on a group that is no run."""
    low, high = option.slots[0].number, option.slots[-1].number
    number = low if low == high else -1 if card == WILD else card // 4 + 1
    return Slot(option.eligible, number, takes_wild=option.eligible != 0)


def _fills(card: int, meaning: str, option: Option, slot: Slot) -> bool:
    if card != WILD:
        return bool(slot.accepts >> card & 1)
    meant = meaning_of(WILD, option.eligible, slot.number)
    return slot.takes_wild and meaning in ("", meant, str(slot.number))


def with_meanings(laid: Laid, reading: Reading) -> Laid:
    if not reading.option.slots[0].accepts:  # a group of wilds, which stand for themselves
        return laid
    pairs = zip(laid, reading.numbers, strict=True)
    return Laid.of(laid, [meaning_of(card, reading.option.eligible, n) for card, n in pairs])
