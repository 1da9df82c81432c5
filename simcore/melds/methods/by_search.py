"""The method for any goal at all: a search through its layouts."""

from typing import Annotated

from simcore.cards import WILD
from simcore.jit import (
    Int8,
    Span,
    Struct,
    call,
    count_among,
    each,
    highest,
    kernel,
    outlined,
    present,
    scratch,
)
from simcore.melds.assignment import Assignment, assign, shortfall
from simcore.melds.goal_tables import (
    MAX_GROUPS,
    NO_LAYOUT,
    CompiledGoal,
    Option,
    bare_layout,
    goal_of,
    option_in,
    pick_in,
    shift_of,
)
from simcore.melds.hand import Hand, Track, pull, put, wilds_in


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
        first = max(first, pick_in(target, after, group))
    search.choice[group] = first - 1
    search.tried_blank[group] = False


@kernel
def _is_dead(hand: Hand, goal: CompiledGoal, layout: int) -> bool:
    supplied, assignment = scratch(Hand), scratch(Assignment)
    supplied.count, supplied.held, supplied.tables = hand.supply, present(hand.supply), hand.tables
    assign(assignment, supplied, layout, goal.groups)
    return shortfall(assignment, hand.supply[WILD], goal.needs_natural) > 0


@outlined
def search_layouts(hand: Hand, track: Track, wilds: int, slack: int, after: int) -> int:
    """The layout with the next number that lacks at most `slack` cards, given this many wilds."""
    target, goal, search = track.goal, track.goal.number, scratch(_Search)
    any_will_do = after == NO_LAYOUT and not track.drops_dead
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
        if any_will_do and slack > 0 and not (hand.held & option.reach or option.claims):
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
        elif layout > after and not (track.drops_dead and _is_dead(hand, target, layout)):
            return layout
    return NO_LAYOUT


@kernel
def _search(hand: Hand, track: Track, wilds: int, slack: int, after: int) -> int:
    """By address, so that it is compiled once."""
    return call(hand.tables.search_layouts, hand, track, wilds, slack, after)


@kernel
def _is_within(hand: Hand, track: Track, distance: int) -> bool:
    return distance >= 0 and _search(hand, track, wilds_in(hand), distance, NO_LAYOUT) != NO_LAYOUT


@kernel
def count_within(hand: Hand, track: Track, distance: int) -> int:
    count, layout = 0, _search(hand, track, wilds_in(hand), distance, NO_LAYOUT)
    while layout != NO_LAYOUT:
        count, layout = count + 1, _search(hand, track, wilds_in(hand), distance, layout)
    return count


@kernel
def _measure(hand: Hand, track: Track, at_least: int) -> int:
    track.missing = at_least
    while not _is_within(hand, track, track.missing):
        track.missing += 1
    return track.missing


@kernel
def begin(hand: Hand, track: Track, cards: Span[Int8]) -> int:
    return _measure(hand, track, 0)


@kernel
def follow(hand: Hand, track: Track, card: int, change: int) -> int:
    return _measure(hand, track, max(track.missing - (change > 0), 0))


@kernel
def helpful(hand: Hand, track: Track, cards: int, further: int) -> int:
    found, best = 0, count_within(hand, track, track.missing) if further else 0
    for card in each(cards):
        put(hand, card)
        if further:
            found |= (count_within(hand, track, track.missing) > best) << card
        else:
            found |= _is_within(hand, track, track.missing - 1) << card
        pull(hand, card)
    return found


@kernel
def spare(hand: Hand, track: Track, cards: int, highest_only: int) -> int:
    found = 0
    while cards and not (found and highest_only):
        card = highest(cards)
        pull(hand, card)
        found |= _is_within(hand, track, track.missing) << card
        put(hand, card)
        cards ^= 1 << card
    return found


@kernel
def _rank(hand: Hand, layout: int) -> tuple[int, int]:
    height = 0
    for group in range(hand.tables.goals[goal_of(layout)].groups):
        height += option_in(hand.tables, layout, group).height
    return -height, layout


@kernel
def next_layout(hand: Hand, track: Track, wilds: int, slack: int, after: int) -> int:
    if not track.goal.highest_first:
        return _search(hand, track, wilds, slack, after)
    found, layout = NO_LAYOUT, _search(hand, track, wilds, slack, NO_LAYOUT)
    while layout != NO_LAYOUT:
        is_later = after == NO_LAYOUT or _rank(hand, layout) > _rank(hand, after)
        if is_later and (found == NO_LAYOUT or _rank(hand, layout) < _rank(hand, found)):
            found = layout
        layout = _search(hand, track, wilds, slack, layout)
    return found


@kernel
def drop_dead(hand: Hand, track: Track) -> int:
    track.drops_dead = True
    track.drops_dead = _is_within(hand, track, track.goal.size)
    return _measure(hand, track, 0)
