"""Whose the groups on a table can be. Each must be a group of the phase that its owner laid."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simcore.errors import InputError, quoted
from simcore.notation.cards import Laid
from simcore.notation.rummy.groups import readings_of, with_meanings
from simcore.rules.goals import Goal, Group, TileGroup
from simcore.rules.model import Rules
from simcore.rules.options import MeldRules, Option

_MOST_DEAD_ENDS = 20_000


@dataclass(frozen=True)
class LaidGroup:
    text: str
    cards: Laid
    has_colors: bool


class Lay(NamedTuple):
    """What one player has on the table."""

    goal: int
    groups: tuple[int | None, ...]  # the place of each among those that were named, if it was
    claims: int = 0


class Owner(NamedTuple):
    goals: tuple[int, ...]  # that it may have laid, the likeliest first
    is_whole: bool = False  # all its groups are named


Placing = dict[int, Lay]  # by seat


def _laid_as(laid: LaidGroup, group: Group | TileGroup, rules: MeldRules) -> Option | None:
    """Colours that were not typed make no colour group."""
    if isinstance(group, Group) and group.color and not laid.has_colors:
        return None
    return next((reading.option for reading in readings_of(laid.cards, group, rules)), None)


def as_understood(laid: LaidGroup, group: Group | TileGroup, rules: Rules) -> Laid:
    """With what its wilds stand for, where that is settled."""
    first, *others = readings_of(laid.cards, group, rules.meld_rules)
    return laid.cards if others else with_meanings(laid.cards, first)


def require_each_layable(
    table: Sequence[LaidGroup], phases: Sequence[Goal], rules: MeldRules
) -> None:
    groups = dict.fromkeys(group for phase in phases for group in phase.groups)
    for laid in table:
        if any(_laid_as(laid, group, rules) for group in groups):
            continue
        raise InputError(
            f"No phase in use could have laid the group {quoted(laid.text)}. Those phases have: "
            f"{', '.join(dict.fromkeys(map(str, groups)))}. List all its cards, a run in order, "
            "and put ';' between groups."
        )


def placing_of(
    table: Sequence[LaidGroup], owners: dict[int, Owner], goals: Sequence[Goal], rules: MeldRules
) -> Placing | None:
    """It fills the phases that it has begun before it begins another's, in the owners' order."""
    dead_ends: set[object] = set()
    laid_as = functools.cache(lambda at, group: _laid_as(table[at], group, rules))

    def begun(lays: dict[int, Lay]) -> Iterator[tuple[int, Lay]]:
        yield from lays.items()
        waiting = {owners[seat]: seat for seat in reversed(owners) if seat not in lays}
        for seat in sorted(waiting.values(), key=list(owners).index):
            for goal in owners[seat].goals:
                yield seat, Lay(goal, (None,) * len(goals[goal].groups))

    def place(lays: Placing, at: int) -> Placing | None:
        if at == len(table):
            wanting = (
                s not in lays or None in lays[s].groups for s in owners if owners[s].is_whole
            )
            return None if any(wanting) else lays
        left = ((owners[s], lay.goal, lay.claims, *_gaps_in(lay)) for s, lay in lays.items())
        state = at, tuple(sorted(left))
        if state in dead_ends or len(dead_ends) > _MOST_DEAD_ENDS:
            return None
        for seat, lay in begun(lays):
            for index in _gaps_in(lay):
                option = laid_as(at, goals[lay.goal].groups[index])
                if option and not option.claims & lay.claims:
                    groups = (*lay.groups[:index], at, *lay.groups[index + 1 :])
                    after = lays | {seat: Lay(lay.goal, groups, lay.claims | option.claims)}
                    if found := place(after, at + 1):
                        return found
        dead_ends.add(state)
        return None

    return place({}, 0)


def _gaps_in(lay: Lay) -> list[int]:
    return [index for index, place in enumerate(lay.groups) if place is None]
