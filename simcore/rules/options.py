"""The concrete forms that a group can take: a set of 7s, a run from 4, three red 5s."""

import functools
import itertools
from dataclasses import dataclass, replace

from simcore import cards
from simcore.rules.goals import ONE_COLOR, RAINBOW, SPECIALS, Goal, Group, TileGroup

_PARITIES = {"even": [cards.EVENS], "odd": [cards.ODDS], "even or odd": [cards.EVENS, cards.ODDS]}


@dataclass(frozen=True)
class MeldRules:
    """All that the forms of a group depend on."""

    natural_in_every_group: bool = False
    numbers: int = cards.HIGHEST_NUMBER
    colors: int = len(cards.COLORS)


USUAL = MeldRules()


@dataclass(frozen=True)
class Slot:
    """The place of one card in a group."""

    accepts: int  # the set of cards that fit, other than as a wild
    number: int = -1  # what a card here stands for; -1 where the group has no use for a number
    takes_wild: bool = True


@dataclass(frozen=True)
class Option:
    slots: tuple[Slot, ...]
    eligible: int = 0  # the naturals that can ever be hit on it
    step: int = 0  # between the numbers of a run that grows at its ends
    claims: int = 0  # a bit for each colour and number that no other group may claim too

    @property
    def height(self) -> int:
        return sum(slot.number for slot in self.slots)


def options_of(goal: Goal, rules: MeldRules = USUAL) -> list[tuple[Option, ...]]:
    """For each group its options, highest numbers first."""
    return [
        _tile_options(group) if isinstance(group, TileGroup) else _card_options(group, rules)
        for group in goal.groups
    ]


@functools.cache
def _tile_options(group: TileGroup) -> tuple[Option, ...]:
    slots = [Slot(1 << tile, takes_wild=group.jokers) for tile in group.tiles]
    return tuple(Option((slot,) * group.size) for slot in slots)


@functools.cache
def _card_options(group: Group, rules: MeldRules) -> tuple[Option, ...]:
    if group.pattern in SPECIALS:
        slot = Slot(0) if group.pattern == "wild" else Slot(cards.SKIPS, takes_wild=False)
        return (Option((slot,) * group.size),)
    options = [
        Option(
            tuple(
                Slot(slot.accepts & color, slot.number, not group.natural)
                for slot, color in zip(numbered.slots, colors, strict=True)
            ),
            numbered.eligible & eligible * group.takes_hits,
            numbered.step,
            _claims(group, eligible, numbered.slots[0].number),
        )
        for numbered in _numberings(group, rules.numbers)
        for colors, eligible in _colorings(group, rules.colors)
    ]
    if rules.natural_in_every_group and not group.natural:
        options = [anchored for option in options for anchored in _with_one_natural(option)]
    return tuple(options)


def _claims(group: Group, color: int, number: int) -> int:
    """The four lowest cards stand for their colours, and the numbers follow."""
    claimed = color & cards.numbered(1) if group.own_color else 0
    return claimed | 1 << len(cards.COLORS) + number if group.own_number else claimed


def _numberings(group: Group, highest: int) -> list[Option]:
    """The group's options if colour did not matter."""
    low, high = group.bounds or (1, cards.HIGHEST_NUMBER)
    in_deck, parities = cards.between(1, highest), _PARITIES.get(group.parity, [cards.NATURALS])
    pools = [pool for parity in parities if (pool := parity & cards.between(low, high))]
    if group.pattern not in ("set", "run"):
        return [Option((Slot(pool),) * group.size, pool) for pool in pools if pool & in_deck]
    step, copies = 1 + bool(group.parity), group.size if group.pattern == "set" else 1 + group.pairs
    found = []
    for top, eligible in itertools.product(range(highest, 0, -1), pools):
        numbers = range(top - step * (group.size // copies - 1), top + 1, step)
        if numbers[0] >= 1 and eligible & cards.numbered(top):
            slots = tuple(Slot(cards.numbered(n), n) for n in numbers for _ in range(copies))
            grows = group.pattern == "run" and not group.pairs
            own = sum(map(cards.numbered, numbers))
            found.append(Option(slots, eligible & in_deck, step) if grows else Option(slots, own))
    return found


def _colorings(group: Group, count: int) -> list[tuple[tuple[int, ...], int]]:
    """For each way to colour the group: what its slots accept, and what its hits may be."""
    colors = list(map(cards.colored, range(count)))
    if group.color == RAINBOW:
        orders = itertools.permutations if group.pattern == "run" else itertools.combinations
        return [(order, cards.NATURALS) for order in orders(colors, group.size)]
    named = [
        color for color, name in zip(colors, cards.COLORS, strict=False) if name == group.color
    ]
    choices = {"": [cards.NATURALS], ONE_COLOR: colors}.get(group.color, named)
    return [((color,) * group.size, color) for color in choices]


def _with_one_natural(option: Option) -> list[Option]:
    """One option for each place in which the group's required natural can lie."""
    slots = option.slots
    return [
        replace(option, slots=(*slots[:at], replace(slots[at], takes_wild=False), *slots[at + 1 :]))
        for at in map(slots.index, dict.fromkeys(slots))
    ]


def merged_singles(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """A mahjong group of one tile as a single slot that accepts any of its tiles."""
    if len(options[0].slots) > 1 or options[0].eligible:
        return options
    accepts = sum(option.slots[0].accepts for option in options)
    return (Option((replace(options[0].slots[0], accepts=accepts),)),)
