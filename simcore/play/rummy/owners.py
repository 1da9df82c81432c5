"""Whose the groups on a table can be. Each must be a group of the phase that its owner laid."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simcore.cards import WILD
from simcore.errors import InputError, quoted
from simcore.rules.goals import Goal, Group, TileGroup
from simcore.rules.options import MeldRules, Option
from simcore.rules.text.laid import option_as

_MOST_DEAD_ENDS = 20_000


@dataclass(frozen=True)
class LaidGroup:
    text: str
    cards: tuple[int, ...]
    has_colors: bool


class Lay(NamedTuple):
    """What one player has on the table."""

    goal: int
    unlisted: tuple[int, ...]  # those of its groups that nobody named
    claims: int = 0


class Owner(NamedTuple):
    goals: tuple[int, ...]  # that it may have laid, the likeliest first
    is_whole: bool = False  # all its groups are named


Placing = tuple[dict[int, Lay], tuple[Option, ...]]  # by seat; and what each group was laid as


@functools.lru_cache(maxsize=4096)
def _laid_as(laid: LaidGroup, group: Group | TileGroup, rules: MeldRules) -> Option | None:
    """Colours that were not typed make no colour group, and wilds alone say nothing."""
    assert isinstance(group, Group)
    if (group.color and not laid.has_colors) or (
        set(laid.cards) == {WILD} and group.pattern != "wild"
    ):
        return None
    return option_as(group, laid.cards, rules)


def require_each_layable(
    table: Sequence[LaidGroup], phases: Sequence[Goal], rules: MeldRules
) -> None:
    groups = dict.fromkeys(group for phase in phases for group in phase.groups)
    for laid in table:
        if any(_laid_as(laid, group, rules) for group in groups):
            continue
        if set(laid.cards) == {WILD}:
            raise InputError(f"Write {quoted(laid.text)} as the cards that the wilds stand for.")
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

    def begun(lays: dict[int, Lay]) -> Iterator[tuple[int, Lay]]:
        yield from lays.items()
        waiting = {owners[seat]: seat for seat in reversed(owners) if seat not in lays}
        for seat in sorted(waiting.values(), key=list(owners).index):
            for goal in owners[seat].goals:
                yield seat, Lay(goal, tuple(range(len(goals[goal].groups))))

    def place(lays: dict[int, Lay], options: tuple[Option, ...]) -> Placing | None:
        if len(options) == len(table):
            wanting = (s not in lays or lays[s].unlisted for s in owners if owners[s].is_whole)
            return None if any(wanting) else (lays, options)
        state = len(options), tuple(sorted((owners[seat], lay) for seat, lay in lays.items()))
        if state in dead_ends or len(dead_ends) > _MOST_DEAD_ENDS:
            return None
        for seat, lay in begun(lays):
            for index in lay.unlisted:
                option = _laid_as(table[len(options)], goals[lay.goal].groups[index], rules)
                if option and not option.claims & lay.claims:
                    left = tuple(other for other in lay.unlisted if other != index)
                    after = lays | {seat: Lay(lay.goal, left, lay.claims | option.claims)}
                    if found := place(after, (*options, option)):
                        return found
        dead_ends.add(state)
        return None

    return place({}, ())
