"""The tables of mahjong: the cases of one row, and the spaces of a whole board."""

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simcore.cards import CODES, members
from simcore.jit.byte_lanes import LANES
from simcore.melds.goal_tables import BY_CASES, SPACES_IN_ROW, Case, CompiledGoal, SpaceTable
from simcore.melds.methods.by_spaces import COPY_ROOM
from simcore.melds.tables.picks import Hands, as_blocks, packed_sets
from simcore.rules.goals import Goal, TileGroup
from simcore.rules.options import MeldRules

_MOST_CASES = 200  # past this, a search is quicker


@dataclass(frozen=True)
class _Group:
    tiles: int
    size: int
    strict: int  # of its spaces, those that take no joker


def _split(groups: list[_Group]) -> Iterator[list[_Group]]:
    if not all(group.tiles for group in groups):
        return

    def shared(at: int) -> int:
        others = (other.tiles for other in groups[:at] + groups[at + 1 :])
        return groups[at].tiles & functools.reduce(operator.or_, others, 0)

    def urgency(at: int) -> tuple[bool, int]:
        count = shared(at).bit_count()
        return count == groups[at].tiles.bit_count() == 1, count

    at = max(range(len(groups)), key=urgency)
    group, rest, tiles = groups[at], groups[:at] + groups[at + 1 :], shared(at)
    if not tiles:
        yield groups
    elif group.tiles.bit_count() > 1:
        for part in [group.tiles & ~tiles, *(1 << tile for tile in members(tiles))]:
            yield from _split([replace(group, tiles=part), *rest])
    else:  # the other group picks another tile, or the two become one
        rest.remove(other := next(other for other in rest if other.tiles & tiles))
        merged = _Group(tiles, group.size + other.size, group.strict + other.strict)
        yield from _split([group, replace(other, tiles=other.tiles & ~tiles), *rest])
        yield from _split([merged, *rest])


@functools.lru_cache(maxsize=256)
def cases_of(goal: Goal) -> np.ndarray:
    """The whole row, and then its cases. None for a phase, or if there would be too many."""
    groups = [
        _Group(
            sum(1 << tile for tile in group.tiles), group.size, 0 if group.jokers else group.size
        )
        for group in goal.groups
        if isinstance(group, TileGroup)
    ]
    found = [groups, *itertools.islice(_split(groups), _MOST_CASES)] if groups else []
    cases = Case.array(len(found) if len(found) <= _MOST_CASES else 0)
    for case, listed in zip(cases, found, strict=False):
        case["count"] = len(listed)
        case["groups"][: len(listed)] = [(each.tiles, each.size, each.strict) for each in listed]
    return cases


def add_cases(entry: CompiledGoal, goal: Goal, rules: MeldRules, hands: Hands | None) -> bool:
    if not (hands and len(cases := cases_of(goal))):
        return False
    entry.method, entry.cases = BY_CASES, cases
    return True


def space_table(rows: Sequence[Goal]) -> SpaceTable | None:
    """None if their cases do not fit one vector."""
    cases = [case for row in rows for case in cases_of(row)[1:]]
    if len(cases) > LANES:
        return None
    uses = np.zeros((CODES, COPY_ROOM, LANES, SPACES_IN_ROW), bool)
    strict = np.zeros((LANES, SPACES_IN_ROW), bool)
    for lane, case in enumerate(cases):
        groups = case["groups"][: case["count"]].tolist()
        spaces = [
            (tiles, nth, first) for tiles, size, first in groups for nth in range(1, size + 1)
        ]
        for place, (tiles, nth, strict_spaces) in enumerate(spaces):
            strict[lane, place] = nth <= strict_spaces
            if nth < COPY_ROOM - 1:
                uses[members(tiles), nth, lane, place] = True
    return SpaceTable(
        rows=len(rows),
        strict=packed_sets(strict.ravel()),
        unused=packed_sets(np.arange(strict.size) >= len(cases) * SPACES_IN_ROW),
        uses=as_blocks(packed_sets(uses.reshape(-1, strict.size))),
    )
