"""The exact search for goals whose groups compete for cards, such as `color 4 + set 5`."""

from typing import Annotated

from simcore.jit import Int8, Span, Struct, call, count_among, kernel, scratch
from simcore.melds.assignment import Assignment, assign, shortfall
from simcore.melds.goal_tables import (
    MAX_GROUPS,
    NO_LAYOUT,
    CompiledGoal,
    Option,
    bare_layout,
    choice_in,
    shift_of,
)
from simcore.melds.hand import Hand, wilds_in


class _Search(Struct):
    """A depth-first walk that picks an option for one group after another."""

    assignment: Assignment
    choice: Annotated[Span[int], MAX_GROUPS]
    tried_blank: Annotated[Span[bool], MAX_GROUPS]
    empty_before: Annotated[Span[int], MAX_GROUPS]  # slots left empty by the groups before
    empty_after: Annotated[Span[Int8], MAX_GROUPS]  # and the fewest that those after must leave


@kernel
def _empty_alone(hand: Hand, option: Option) -> int:
    """The slots that an option leaves empty if it has first pick of the hand."""
    if not option.is_run:
        return max(option.size - count_among(hand.count, option.reach), 0)
    empty = 0
    for slot in range(option.size):
        empty += hand.held & option.accepts[slot] == 0
    return empty


@kernel
def _bound_later_groups(search: _Search, hand: Hand, target: CompiledGoal) -> None:
    total = 0
    for group in range(target.groups - 1, 0, -1):
        search.empty_after[group] = total
        first, fewest = target.first_option[group], target.size
        for option in range(first, first + target.options[group]):
            fewest = min(fewest, _empty_alone(hand, hand.tables.options[option]))
        total += fewest
    search.empty_after[0] = total


@kernel
def _layout_so_far(search: _Search, target: CompiledGoal, goal: int, groups: int) -> int:
    layout = bare_layout(goal)
    for group in range(groups):
        layout |= search.choice[group] << shift_of(target, group)
    return layout


@kernel
def _enter(search: _Search, target: CompiledGoal, group: int, layout: int, after: int) -> None:
    """Stand just before a group's first option that is neither a mirror image nor done."""
    first = search.choice[target.twin[group]] if target.twin[group] >= 0 else 0
    earlier_groups = shift_of(target, group) + target.option_bits
    if layout >> earlier_groups == after >> earlier_groups:
        first = max(first, choice_in(target, after, group))
    search.choice[group] = first - 1
    search.tried_blank[group] = False


@kernel
def search_layouts(hand: Hand, goal: int, wilds: int, slack: int, after: int) -> int:
    """The first layout past `after` that lacks at most `slack` cards, given this many wilds."""
    target, search = hand.tables.goals[goal], scratch(_Search)
    _bound_later_groups(search, hand, target)
    group = search.empty_before[0] = 0
    _enter(search, target, 0, bare_layout(goal), after)
    while group >= 0:
        search.choice[group] += 1
        if search.choice[group] >= target.options[group]:
            group -= 1
            continue
        option = hand.tables.options[target.first_option[group] + search.choice[group]]
        if slack > 0 and not hand.held & option.reach:
            # Options that the hand has nothing for are all equally far away.
            if search.tried_blank[group]:
                continue
            search.tried_blank[group] = True
        allowed = slack + wilds - search.empty_after[group]
        if search.empty_before[group] + _empty_alone(hand, option) > allowed:
            continue
        layout, last = _layout_so_far(search, target, goal, group + 1), group + 1 == target.groups
        assign(search.assignment, hand, layout, group + 1)
        lacking = shortfall(search.assignment, wilds, target.needs_natural and last)
        if search.assignment.empty > allowed or lacking > slack:
            continue
        if not last:
            group += 1
            search.empty_before[group] = search.assignment.empty
            _enter(search, target, group, layout, after)
        elif layout > after:
            return layout
    return NO_LAYOUT


@kernel
def is_within(hand: Hand, slack: int) -> int:
    """1 if one of the hand's goals lacks at most `slack` cards."""
    for index in range(hand.goal_count if slack >= 0 else 0):
        goal, wilds = hand.goals[index], wilds_in(hand)
        if call(hand.tables.search_layouts, hand, goal, wilds, slack, NO_LAYOUT) != NO_LAYOUT:
            return 1
    return 0


@kernel
def fewest_missing(hand: Hand, at_least: int) -> int:
    while not is_within(hand, at_least):
        at_least += 1
    return at_least
