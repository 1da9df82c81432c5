"""Turn goals into `GoalTables`."""

import functools
import itertools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore import cards
from simcore.jit.kernel import address_of
from simcore.jit.ways import DIGITS, WAYS_PER_SET
from simcore.limits import MAX_OPTION_BITS
from simcore.melds import ledger, solver
from simcore.melds.boxes import boxes_of
from simcore.melds.goal_tables import (
    CLASSES,
    DEPTH,
    FAST_CLASSES,
    MAX_LINES,
    MAX_PARTS,
    MOST_TRACKED,
    Block,
    CompiledGoal,
    GoalTables,
    Option,
)
from simcore.melds.hand import MAX_TRACKERS, Hand, Line
from simcore.melds.ledger_compiler import compile_ledger
from simcore.melds.picks import Choices, count_picks, layouts_of, list_picks, twins_of
from simcore.melds.tracker import Tracker
from simcore.rules import options as forms
from simcore.rules.goals import Goal, Group
from simcore.rules.options import MeldRules

Partition = tuple[int, ...]

_COLORS = tuple(map(cards.colored, range(4)))
_PARTITIONS: tuple[Partition, ...] = (
    tuple(map(cards.numbered, range(1, cards.HIGHEST_NUMBER + 1))),
    _COLORS,
    (cards.EVENS, cards.ODDS),
    tuple(color & parity for color in _COLORS for parity in (cards.EVENS, cards.ODDS)),
    tuple(1 << card for card in cards.members(cards.NATURALS)),
)
_TILES = tuple(1 << tile for tile in cards.members(cards.TILES))


@dataclass(frozen=True)
class Hands:
    """The most that a hand may have."""

    copies: int  # of a natural
    cards: int
    goals: int


@dataclass
class _Plan:
    """The ways that will go into one block: each a layout and its options."""

    partition: Partition
    ways: list[tuple[int, list[forms.Option]]] = field(default_factory=list)


def partition_of(goal: Goal, rules: MeldRules) -> Partition | None:
    """The classes of interchangeable cards, if all the goal's slots agree on them."""
    if goal.is_row:
        return _TILES
    groups = forms.options_of(goal, rules)
    accepted = {slot.accepts for group in groups for option in group for slot in option.slots}
    known = _PARTITIONS
    if goal.cards_in("range") and len(accepted) < FAST_CLASSES - 1 and _are_disjoint(accepted):
        known += (tuple(filter(None, [*sorted(accepted), cards.NATURALS - sum(accepted)])),)
    return next((classes for classes in known if accepted <= set(classes)), None)


def _are_disjoint(kinds: set[int]) -> bool:
    return cards.SKIPS not in kinds and not any(a & b for a, b in itertools.combinations(kinds, 2))


@functools.lru_cache(maxsize=64)
def compile_goals(
    goals: tuple[Goal, ...], rules: MeldRules = forms.USUAL, hands: Hands | None = None
) -> GoalTables:
    """Ledgers take a moment to make, so there are some only if `hands` says what they are for."""
    tables = GoalTables(
        wild=cards.JOKER if goals[0].is_row else cards.WILD,
        goals=CompiledGoal.array(len(goals)),
        search_layouts=address_of(solver.search_layouts, Hand, int, int, int, int),
        is_within=address_of(solver.is_within, Hand, int),
    )
    options: list[forms.Option] = []
    first_option: dict[tuple[forms.Option, ...], int] = {}
    plans: list[_Plan] = []
    placed = []
    for index, goal in enumerate(goals):
        choices, partition = forms.options_of(goal, rules), partition_of(goal, rules)
        is_small = count_picks(goal, choices) <= MAX_PARTS * WAYS_PER_SET
        if partition and is_small and goal.size <= MOST_TRACKED:
            placed.append(_place(plans, partition, _list_ways(index, goal, choices)))
        else:
            choices = list(map(forms.merged_singles, choices)) if goal.is_row else choices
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
        target.part_count, target.contested = len(parts), target.contested or not parts
        for number, (block, ways) in enumerate(parts):
            target.parts[number].block = Block.at(tables.blocks, block)
            target.parts[number].classes = _classes_used(plans[block], ways)
            target.parts[number].ways = _packed(np.isin(np.arange(WAYS_PER_SET), ways))
    _add_boxes(tables, goals)
    _add_solver(tables, goals, rules, hands)
    return tables


def _classes_used(plan: _Plan, ways: range) -> int:
    used = {slot.accepts for way in ways for option in plan.ways[way][1] for slot in option.slots}
    return sum(1 << number for number, members in enumerate(plan.partition) if members in used)


def _add_boxes(tables: GoalTables, goals: tuple[Goal, ...]) -> None:
    all_boxes = list(map(boxes_of, goals))
    tables.has_boxes = all(map(len, all_boxes))
    tables.keep(all_boxes)
    for index, boxes in enumerate(all_boxes):
        CompiledGoal.at(tables.goals, index).boxes = boxes


def _add_solver(
    tables: GoalTables, goals: tuple[Goal, ...], rules: MeldRules, hands: Hands | None
) -> None:
    targets = [CompiledGoal.at(tables.goals, index) for index in range(len(goals))]
    if hands and not all(target.part_count for target in targets):
        for goal, target in zip(goals, targets, strict=True):
            is_needed = hands.goals > 1 or not target.part_count
            if is_needed and (made := compile_ledger(goal, rules, hands.copies, hands.cards)):
                target.ledger, target.lines = made, made.lines
                tables.keep(made)
    module: Any = ledger if any(target.lines for target in targets) else solver
    tables.measure = address_of(module.measure, Hand, int, int)
    tables.helpful = address_of(module.helpful, Hand, int)
    tables.spare = address_of(module.spare, Hand, int, int)
    tables.next_layout = address_of(module.next_layout, Hand, int, int, int)


def _list_ways(index: int, goal: Goal, choices: Choices) -> list[tuple[int, list[forms.Option]]]:
    picks = list_picks(goal, choices)
    ways = [
        (index << MAX_OPTION_BITS | layout, [g[n] for g, n in zip(choices, pick, strict=True)])
        for layout, pick in zip(layouts_of(picks).tolist(), picks.tolist(), strict=True)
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
    target.option_bits = MAX_OPTION_BITS // len(choices)
    target.needs_natural, target.skips = not goal.is_row, goal.cards_in("skip")
    target.contested = not goal.is_row and any(
        not slot.takes_wild for group in choices for slot in group[0].slots
    )
    target.has_set, target.has_run = "set" in patterns, "run" in patterns
    target.has_color = goal.needs_colors
    target.first_option = [first_option[group] for group in choices]
    target.options = list(map(len, choices))
    target.twin = twins_of(goal)


def write_option(entry: Option, option: forms.Option) -> None:
    entry.size, entry.family, entry.step = len(option.slots), option.family, option.step
    entry.claims = option.claims
    entry.is_uniform = len({slot.accepts for slot in option.slots}) == 1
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
    digits, copies = np.arange(DIGITS)[:, None], np.arange(1, MOST_TRACKED + 1)[:, None, None]
    block.slots = _packed(loose.sum(axis=0) >> digits & 1)
    block.strict_slots = _packed(strict.sum(axis=0) >> digits & 1)
    uses = block.as_array()["uses"].reshape(CLASSES, DEPTH).T[1 : MOST_TRACKED + 1]
    uses["loose"][:, :, 0], uses["strict"][:, :, 0] = _packed([loose >= copies, strict >= copies])


def _packed(flags: np.typing.ArrayLike) -> np.ndarray:
    return np.packbits(np.asarray(flags), axis=-1, bitorder="little")


def hand_bytes(tables: GoalTables, goals_at_once: int) -> int:
    """The most room that a hand can need. Trackers and lines are most of a game's size."""
    parts, lines = (
        int(np.sort(np.asarray(tables.goals)[field])[-goals_at_once:].sum())
        for field in ("part_count", "lines")
    )
    trackers = max(min(parts, len(tables.blocks), MAX_TRACKERS), 1)
    used = trackers * Tracker.dtype.itemsize + min(lines, MAX_LINES) * Line.dtype.itemsize
    return Hand.fields["trackers"][0] + used
