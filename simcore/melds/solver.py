"""The solver's last resort: an exact search through the layouts of any goal."""

from typing import Annotated

from simcore.jit import Int8, Span, Struct, call, count_among, each, highest, kernel, scratch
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
from simcore.melds.hand import Hand, pull, put, wilds_in


class _Search(Struct):
    """A depth-first walk that picks an option for one group after another."""

    assignment: Assignment
    choice: Annotated[Span[int], MAX_GROUPS]
    tried_blank: Annotated[Span[bool], MAX_GROUPS]
    claimed: Annotated[Span[int], MAX_GROUPS]  # by the groups before
    empty_before: Annotated[Span[int], MAX_GROUPS]  # slots left empty by the groups before
    empty_after: Annotated[Span[Int8], MAX_GROUPS]  # and the fewest that those after must leave


@kernel
def _empty_alone(hand: Hand, option: Option) -> int:
    """The slots that an option leaves empty if it has first pick of the hand."""
    if option.is_uniform:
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
    group = search.empty_before[0] = search.claimed[0] = 0
    _enter(search, target, 0, bare_layout(goal), after)
    while group >= 0:
        search.choice[group] += 1
        if search.choice[group] >= target.options[group]:
            group -= 1
            continue
        option = hand.tables.options[target.first_option[group] + search.choice[group]]
        if option.claims & search.claimed[group]:
            continue
        if slack > 0 and not (hand.held & option.reach or option.claims):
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
            search.claimed[group] = search.claimed[group - 1] | option.claims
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
def measure(hand: Hand, card: int, change: int) -> int:
    """`missing`, now that a card has come (1) or gone (-1), or the hand is new (0)."""
    missing = max(hand.missing - (change > 0), 0) * (change != 0)
    while not call(hand.tables.is_within, hand, missing):
        missing += 1
    return missing


@kernel
def helpful(hand: Hand, cards: int) -> int:
    found = 0
    for card in each(cards):
        put(hand, card)
        found |= call(hand.tables.is_within, hand, hand.missing - 1) << card
        pull(hand, card)
    return found


@kernel
def spare(hand: Hand, cards: int, highest_only: int) -> int:
    found, cards = 0, cards & hand.held
    while cards and not (found and highest_only):
        card = highest(cards)
        pull(hand, card)
        found |= call(hand.tables.is_within, hand, hand.missing) << card
        put(hand, card)
        cards ^= 1 << card
    return found


@kernel
def next_layout(hand: Hand, goal: int, wilds: int, after: int) -> int:
    return call(hand.tables.search_layouts, hand, goal, wilds, 0, after)
