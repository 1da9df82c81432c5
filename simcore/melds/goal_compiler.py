"""Turn goals into `GoalTables`."""

import functools
import itertools
import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from simcore import cards
from simcore.jit.kernel import address_of
from simcore.jit.ways import DIGITS, WAYS_PER_SET
from simcore.limits import MAX_DEALT
from simcore.melds import solver
from simcore.melds.goal_tables import (
    CLASSES,
    DEPTH,
    FAST_CLASSES,
    MAX_PARTS,
    OPTION_BITS,
    Block,
    CompiledGoal,
    GoalTables,
    Option,
)
from simcore.melds.hand import MAX_TRACKERS, Hand
from simcore.rules import options as forms
from simcore.rules.goals import Goal, Group

Partition = tuple[int, ...]
Choices = list[tuple[forms.Option, ...]]

_COLORS = tuple(map(cards.colored, range(4)))
_PARTITIONS: tuple[Partition, ...] = (
    tuple(map(cards.numbered, range(1, cards.HIGHEST_NUMBER + 1))),
    _COLORS,
    (cards.EVENS, cards.ODDS),
    tuple(color & parity for color in _COLORS for parity in (cards.EVENS, cards.ODDS)),
    tuple(1 << card for card in cards.members(cards.NATURALS)),
)
_TILES = tuple(1 << tile for tile in cards.members(cards.TILES))


@dataclass
class _Plan:
    """The ways that will go into one block: each a layout and its options."""

    partition: Partition
    ways: list[tuple[int, list[forms.Option]]] = field(default_factory=list)


def partition_of(goal: Goal) -> Partition | None:
    """The classes of interchangeable cards, if all the goal's slots agree on them."""
    if goal.is_row:
        return _TILES
    groups = forms.options_of(goal)
    accepted = {slot.accepts for group in groups for option in group for slot in option.slots}
    return next((classes for classes in _PARTITIONS if accepted <= set(classes)), None)


@functools.lru_cache(maxsize=64)
def compile_goals(goals: tuple[Goal, ...], natural_in_every_group: bool = False) -> GoalTables:
    tables = GoalTables(
        wild=cards.JOKER if goals[0].is_row else cards.WILD,
        goals=CompiledGoal.array(len(goals)),
        search_layouts=address_of(solver.search_layouts, Hand, int, int, int, int),
        is_within=address_of(solver.is_within, Hand, int),
        fewest_missing=address_of(solver.fewest_missing, Hand, int),
    )
    options: list[forms.Option] = []
    first_option: dict[tuple[forms.Option, ...], int] = {}
    plans: list[_Plan] = []
    placed = []
    for index, goal in enumerate(goals):
        choices, partition = forms.options_of(goal, natural_in_every_group), partition_of(goal)
        if partition and _count_ways(goal, choices) <= MAX_PARTS * WAYS_PER_SET:
            placed.append(_place(plans, partition, _list_ways(index, goal, choices)))
        else:
            choices = list(map(forms.merged_singles, choices))
            placed.append([])
        for group in choices:
            if first_option.setdefault(group, len(options)) == len(options):
                options += group
        _write_target(CompiledGoal.at(tables.goals, index), goal, choices, first_option)
    tables.options, tables.blocks = Option.array(len(options)), Block.array(len(plans))
    for index, option in enumerate(options):
        write_option(Option.at(tables.options, index), option)
    for index, plan in enumerate(plans):
        _write_block(Block.at(tables.blocks, index), index, plan)
    for index, parts in enumerate(placed):
        target = CompiledGoal.at(tables.goals, index)
        target.part_count, target.contested = len(parts), natural_in_every_group or not parts
        for number, (block, ways) in enumerate(parts):
            target.parts[number].block = Block.at(tables.blocks, block)
            target.parts[number].ways = _packed(np.isin(np.arange(WAYS_PER_SET), ways))
    return tables


def _count_ways(goal: Goal, choices: Choices) -> int:
    """Groups that are just the same may swap their options, which makes no new way."""
    options = dict(zip(goal.groups, map(len, choices), strict=True))
    return math.prod(math.comb(options[g] + n - 1, n) for g, n in Counter(goal.groups).items())


def _twins(goal: Goal) -> list[int]:
    groups = goal.groups
    return [
        max((earlier for earlier in range(at) if groups[earlier] == group), default=-1)
        for at, group in enumerate(groups)
    ]


def _list_ways(index: int, goal: Goal, choices: Choices) -> list[tuple[int, list[forms.Option]]]:
    picks: list[tuple[int, ...]] = [()]
    for group, twin in zip(choices, _twins(goal), strict=True):
        picks = [(*p, n) for p in picks for n in range(p[twin] if twin >= 0 else 0, len(group))]
    bits = OPTION_BITS // len(choices)
    ways = [
        (
            index << OPTION_BITS | functools.reduce(lambda packed, n: packed << bits | n, pick),
            [group[n] for group, n in zip(choices, pick, strict=True)],
        )
        for pick in picks
    ]
    # Highest numbers first, so that a lay seldom needs to look past the first way that it finds.
    return sorted(ways, key=lambda way: -sum(slot.number for o in way[1] for slot in o.slots))


def _place(
    plans: list[_Plan], partition: Partition, ways: list[tuple[int, list[forms.Option]]]
) -> list[tuple[int, range]]:
    """Add ways to the last block of their kind if they fit, so that a hand needs few trackers."""
    parts = []
    for start in range(0, len(ways), WAYS_PER_SET):
        part = ways[start : start + WAYS_PER_SET]
        last = max((n for n, plan in enumerate(plans) if plan.partition == partition), default=-1)
        if last < 0 or len(plans[last].ways) + len(part) > WAYS_PER_SET:
            last = len(plans)
            plans.append(_Plan(partition))
        parts.append((last, range(len(plans[last].ways), len(plans[last].ways) + len(part))))
        plans[last].ways += part
    return parts


def _write_target(
    target: CompiledGoal,
    goal: Goal,
    choices: Choices,
    first_option: dict[tuple[forms.Option, ...], int],
) -> None:
    patterns = [group.pattern for group in goal.groups if isinstance(group, Group)]
    target.size, target.points, target.groups = goal.size, goal.points, len(choices)
    target.option_bits = OPTION_BITS // len(choices)
    target.needs_natural = not goal.is_row
    target.has_set, target.has_run = "set" in patterns, "run" in patterns
    target.has_color = goal.needs_colors
    target.first_option = [first_option[group] for group in choices]
    target.options = list(map(len, choices))
    target.twin = _twins(goal)


def write_option(entry: Option, option: forms.Option) -> None:
    entry.size, entry.family, entry.is_run = len(option.slots), option.family, option.is_run
    entry.strict = sum(1 << at for at, slot in enumerate(option.slots) if not slot.takes_wild)
    entry.reach = sum({slot.accepts for slot in option.slots})
    entry.accepts = [slot.accepts for slot in option.slots]
    entry.numbers = [slot.number for slot in option.slots]


def _write_block(block: Block, index: int, plan: _Plan) -> None:
    class_of = {members: number for number, members in enumerate(plan.partition)}
    loose, strict = np.zeros((2, CLASSES, WAYS_PER_SET), np.int64)
    for way, (_, options) in enumerate(plan.ways):
        for slot in itertools.chain.from_iterable(option.slots for option in options):
            loose[class_of[slot.accepts], way] += 1
            if not slot.takes_wild:
                strict[class_of[slot.accepts], way] += 1
    block.index, block.classes, block.has_strict = index, len(class_of), bool(strict.any())
    block.no_cards = np.arange(CLASSES) * DEPTH
    block.on_fast_path = not block.has_strict and block.classes <= FAST_CLASSES
    block.members = list(plan.partition)
    block.layouts = [layout for layout, _ in plan.ways]
    block.class_of = [
        next((number for members, number in class_of.items() if members >> card & 1), len(class_of))
        for card in range(cards.CODES)
    ]
    block.shift_of = block.class_of * 4 * block.on_fast_path
    block.marks = np.repeat(block.members[:FAST_CLASSES], 4).view(np.uint8).reshape(-1, 1, 32)
    digits, copies = np.arange(DIGITS)[:, None], np.arange(1, MAX_DEALT + 1)[:, None, None]
    block.slots = _packed(loose.sum(axis=0) >> digits & 1)
    block.strict_slots = _packed(strict.sum(axis=0) >> digits & 1)
    uses = block.as_array()["uses"].reshape(CLASSES, DEPTH).T[1 : MAX_DEALT + 1]
    uses["loose"][:, :, 0], uses["strict"][:, :, 0] = _packed([loose >= copies, strict >= copies])


def _packed(flags: np.typing.ArrayLike) -> np.ndarray:
    return np.packbits(np.asarray(flags), axis=-1, bitorder="little")


def most_trackers(tables: GoalTables, goals_at_once: int) -> int:
    """How many a hand can need."""
    parts = np.sort(np.asarray(tables.goals)["part_count"])[-goals_at_once:].sum()
    return int(max(min(parts, len(tables.blocks), MAX_TRACKERS), 1))
