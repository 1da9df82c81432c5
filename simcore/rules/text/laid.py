"""Read a group that lies on the table: "R3 B3 W", or "5 6 W 8" in the order of the run."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from simcore import cards
from simcore.rules.goals import RAINBOW, Goal, Group, TileGroup
from simcore.rules.options import MeldRules, Option, options_of


def option_as(group: Group | TileGroup, laid: Sequence[int], rules: MeldRules) -> Option | None:
    """How these cards can be that group, with any hits on it."""
    if len(laid) < group.size or not isinstance(group, Group):
        return None
    if group.natural and sum(card != cards.WILD for card in laid) < group.size:
        return None
    rules = replace(rules, natural_in_every_group=False)
    if group.pairs:  # whose hits do not lengthen it
        options = options_of(Goal((group,)), rules)[0]
        return next((option for option in options if _holds(option, laid)), None)
    if len(laid) > group.size and not group.takes_hits:
        return None
    color = "" if group.color == RAINBOW and len(laid) > group.size else group.color
    grown = replace(group, size=len(laid), color=color, natural=False)
    orders = [laid, laid[::-1]] + [sorted(laid)] * (cards.WILD not in laid)
    for option in options_of(Goal((grown,)), rules)[0]:
        if (
            any(map(functools.partial(_fills, option), orders))
            if option.step
            else _holds(option, laid)
        ):
            return option
    return None


def _fills(option: Option, order: Sequence[int]) -> bool:
    pairs = zip(order, option.slots, strict=True)
    return all(slot.takes_wild if c == cards.WILD else slot.accepts >> c & 1 for c, slot in pairs)


def _holds(option: Option, laid: Sequence[int]) -> bool:
    """In any order. Such a group's slots are alike or share no card, so first come is served."""
    left = list(laid)
    for slot in option.slots:
        fitting = [card for card in left if slot.accepts >> card & 1]
        fitting += [cards.WILD] * (slot.takes_wild and cards.WILD in left)
        if not fitting:
            return False
        left.remove(fitting[0])
    return all((option.family | cards.WILDS) >> card & 1 for card in left)
