"""The concrete forms that a group can take: a set of 7s, a run from 4, three red 5s."""

import functools
from dataclasses import dataclass, replace

from simcore import cards
from simcore.rules.goals import Goal, Group, TileGroup

_NUMBERS = range(cards.HIGHEST_NUMBER, 0, -1)
_PARITIES = {"even": [cards.EVENS], "odd": [cards.ODDS], "even or odd": [cards.EVENS, cards.ODDS]}


@dataclass(frozen=True)
class Slot:
    """The place of one card in a group."""

    accepts: int  # the set of naturals that fit
    number: int = -1  # what a card here stands for; -1 where the group has no use for a number
    takes_wild: bool = True


@dataclass(frozen=True)
class Option:
    slots: tuple[Slot, ...]
    family: int = 0  # the naturals that can ever be hit on it
    is_run: bool = False


def options_of(goal: Goal, natural_in_every_group: bool = False) -> list[tuple[Option, ...]]:
    """For each group its options, highest numbers first."""
    return [
        _tile_options(group)
        if isinstance(group, TileGroup)
        else _card_options(group, natural_in_every_group)
        for group in goal.groups
    ]


@functools.cache
def _tile_options(group: TileGroup) -> tuple[Option, ...]:
    slots = [Slot(1 << tile, takes_wild=group.jokers) for tile in group.tiles]
    return tuple(Option((slot,) * group.size) for slot in slots)


@functools.cache
def _card_options(group: Group, needs_natural: bool) -> tuple[Option, ...]:
    size = group.size
    colors = [cards.colored(color) for color in range(4)] if group.one_color else [cards.NATURALS]
    if group.pattern == "set":
        options = [
            Option((Slot(cards.numbered(n), n),) * size, cards.numbered(n)) for n in _NUMBERS
        ]
    elif group.pattern == "run":
        spans = [range(top - size + 1, top + 1) for top in _NUMBERS if top >= size]
        options = [
            Option(tuple(Slot(cards.numbered(n) & color, n) for n in span), color, is_run=True)
            for span in spans
            for color in colors
        ]
    else:
        parities = _PARITIES.get(group.pattern, [cards.NATURALS])
        families = [color & parity for parity in parities for color in colors]
        options = [Option((Slot(family),) * size, family) for family in families]
    if needs_natural:
        options = [anchored for option in options for anchored in _with_one_natural(option)]
    return tuple(options)


def _with_one_natural(option: Option) -> list[Option]:
    """One option for each place in which the group's required natural can lie."""
    slots = option.slots
    return [
        replace(option, slots=(*slots[:at], replace(slots[at], takes_wild=False), *slots[at + 1 :]))
        for at in range(len(slots) if option.is_run else 1)
    ]


def merged_singles(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """A mahjong group of one tile as a single slot that accepts any of its tiles."""
    if len(options[0].slots) > 1 or options[0].family:
        return options
    accepts = sum(option.slots[0].accepts for option in options)
    return (Option((replace(options[0].slots[0], accepts=accepts),)),)
