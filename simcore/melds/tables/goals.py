"""Turn goals into `GoalTables`, and give each the quickest method that can follow it."""

import functools
import inspect
import itertools
import operator
from types import ModuleType
from typing import TypeVar

import numpy as np

from simcore import cards
from simcore.jit.kernel import address_of
from simcore.jit.structs import BYTES
from simcore.limits import MAX_OPTION_BITS
from simcore.melds import several_goals
from simcore.melds.goal_tables import (
    BY_CASES,
    BY_CLASSES,
    BY_SOLVER,
    MAX_COUNTS,
    CompiledGoal,
    Follower,
    GoalTables,
    Option,
    Solver,
)
from simcore.melds.hand import Hand, Track, bytes_for
from simcore.melds.methods import by_cases, by_hall, by_search, by_spaces
from simcore.melds.tables.cases import add_cases, cases_of, space_table
from simcore.melds.tables.classes import add_classes, partition_of
from simcore.melds.tables.hall import add_hall, counts_for
from simcore.melds.tables.picks import Hands, Options, comes_highest_first, twins_of
from simcore.rules import options as forms
from simcore.rules.goals import Goal, Group
from simcore.rules.options import MeldRules

_Kernels = TypeVar("_Kernels", bound=Follower)
_QUICKER_METHODS = (add_classes, add_cases, add_hall)  # each says whether it can


@functools.lru_cache(maxsize=64)
def compile_goals(
    goals: tuple[Goal, ...], rules: MeldRules = forms.USUAL, hands: Hands | None = None
) -> GoalTables:
    """Without `hands`, it is for a few hands of any kind, and makes only tables that are quick."""
    tables = GoalTables(
        wild=cards.JOKER if goals[0].is_row else cards.WILD, goals=CompiledGoal.array(len(goals))
    )
    first_option: dict[tuple[forms.Option, ...], int] = {}
    for number, goal in enumerate(goals):
        options = forms.options_of(goal, rules)
        options = list(map(forms.merged_singles, options)) if goal.is_row else options
        for group in options:
            first_option.setdefault(group, sum(map(len, first_option)))
        entry = CompiledGoal.at(tables.goals, number)
        entry.number, entry.first_option = number, [first_option[group] for group in options]
        _write_goal(entry, goal, options, rules)
        if not any(add(entry, goal, rules, hands) for add in _QUICKER_METHODS):
            entry.method = BY_SOLVER
        tables.keep(entry)
    tables.options = Option.array(sum(map(len, first_option)))
    for index, option in enumerate(itertools.chain.from_iterable(first_option)):
        write_option(Option.at(tables.options, index), option)
    _add_boards(tables, goals, hands.boards if hands else ())
    _add_solvers(tables, hands.goals if hands else 1)
    return tables


def _write_goal(entry: CompiledGoal, goal: Goal, options: Options, rules: MeldRules) -> None:
    patterns = [group.pattern for group in goal.groups if isinstance(group, Group)]
    slots = {slot for group in options for option in group for slot in option.slots}
    entry.size, entry.points, entry.groups = goal.size, goal.points, len(options)
    entry.option_bits, entry.options = MAX_OPTION_BITS // len(options), list(map(len, options))
    entry.needs_natural, entry.skips = not goal.is_row, goal.cards_in("skip")
    entry.most_wilds, entry.twin = goal.size - entry.skips - entry.needs_natural, twins_of(goal)
    entry.reach = functools.reduce(operator.or_, (slot.accepts for slot in slots))
    entry.contested = not partition_of(goal, rules) or not all(slot.takes_wild for slot in slots)
    entry.has_set, entry.has_run = "set" in patterns, "run" in patterns
    entry.has_color, entry.highest_first = goal.needs_colors, comes_highest_first(goal, options)
    entry.is_numbered = entry.highest_first and all(slot.number > 0 for slot in slots)
    entry.is_vast = (
        not len(cases_of(goal)) if goal.is_row else counts_for(goal, options) > MAX_COUNTS
    )


def write_option(entry: Option, option: forms.Option) -> None:
    entry.size, entry.eligible, entry.step = len(option.slots), option.eligible, option.step
    entry.claims, entry.height = option.claims, option.height
    entry.is_uniform = len({slot.accepts for slot in option.slots}) == 1
    entry.strict = sum(1 << at for at, slot in enumerate(option.slots) if not slot.takes_wild)
    entry.reach = sum({slot.accepts for slot in option.slots})
    entry.accepts = [slot.accepts for slot in option.slots]
    entry.numbers = [slot.number for slot in option.slots]


def _add_boards(tables: GoalTables, goals: tuple[Goal, ...], sizes: tuple[int, ...]) -> None:
    methods = np.asarray(tables.goals)["method"]
    for first, end in itertools.pairwise(itertools.accumulate(sizes, initial=0)):
        if (methods[first:end] == BY_CASES).all() and (table := space_table(goals[first:end])):
            last = CompiledGoal.at(tables.goals, end - 1)
            last.ends_board, last.board = True, table
            tables.keep(last)


def _add_solvers(tables: GoalTables, goals_at_once: int) -> None:
    """Only those that can be needed are compiled."""
    goals = np.asarray(tables.goals)
    tables.are_plain = goals_at_once == 1 and (goals["method"] == BY_CLASSES).all()
    if goals_at_once > 1:
        tables.several_goals = _addresses(Follower, several_goals)
    if goals["ends_board"].any():
        tables.by_spaces = _addresses(Follower, by_spaces)
    if (goals["method"] == BY_CASES).any():
        tables.by_cases = _addresses(Solver, by_cases)
    if goals["counts"].any():
        tables.by_hall = _addresses(Solver, by_hall)
    is_searched = (goals["method"] == BY_SOLVER) & (goals["counts"] == 0)
    if is_searched.any() or _most_counts(tables, goals_at_once) > MAX_COUNTS:
        tables.by_search = _addresses(Solver, by_search)
        tables.search_layouts = address_of(by_search.search_layouts, Hand, Track, int, int, int)


def _addresses(struct: type[_Kernels], method: ModuleType) -> _Kernels:
    """Of those of its kernels that the method has."""
    found = struct()
    for name in struct.fields.keys() & vars(method).keys():
        kernel = getattr(method, name)
        _, _, *more = inspect.signature(kernel).parameters
        others = [BYTES] if name == "begin" else [int] * len(more)
        setattr(found, name, address_of(kernel, Hand, Track, *others))
    return found


def _most_counts(tables: GoalTables, goals_at_once: int) -> int:
    return int(np.sort(np.asarray(tables.goals)["counts"])[-goals_at_once:].sum())


def hand_bytes(tables: GoalTables, goals_at_once: int) -> int:
    """The most room that a hand can need, which is most of a game's size."""
    for_board = np.asarray(tables.goals)["ends_board"].any()
    counts = min(_most_counts(tables, goals_at_once), MAX_COUNTS)
    return bytes_for(goals_at_once, max(counts, int(for_board)))
