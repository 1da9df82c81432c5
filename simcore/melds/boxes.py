"""A mahjong row's prospect in closed form.

A *box* is a set of a row's ways in which no two groups can pick the same tile. Each group then
picks on its own, and its best tiles are those of which the hand holds most. The whole row serves as
one box too, unless two of its groups are best served by the same held tile.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from simcore.cards import JOKER, JOKERS, RACK_SIZE, TILES, members
from simcore.jit import Int8, Span, Struct, at_least, kernel, popcount
from simcore.limits import MAX_COPIES
from simcore.melds.goal_tables import Box, CompiledGoal
from simcore.melds.hand import Hand
from simcore.melds.prospects import Prospect
from simcore.rules.goals import Goal, TileGroup

_MOST_BOXES = 16  # past this, a tracker is quicker


class Layers(Struct):
    """Some tiles, as the set of those of which there are at least 0, 1, 2 and so on."""

    tiles: Annotated[Span[int], MAX_COPIES + 1]
    jokers: int


@kernel
def lay_layers(layers: Layers, counts: Span[Int8]) -> None:
    layers.jokers = counts[JOKER]
    for copies in range(MAX_COPIES + 1):
        layers.tiles[copies] = at_least(counts, copies) & TILES


@kernel
def count_in(layers: Layers, tiles: int) -> int:
    total = layers.jokers * (tiles >> JOKER)
    for copies in range(1, MAX_COPIES + 1):
        total += popcount(layers.tiles[copies] & tiles)
    return total


@kernel
def change_layers(layers: Layers, hand: Hand, tile: int, change: int) -> None:
    """One tile more or less, which leaves the hand itself as it is. Twice over undoes it."""
    if tile == JOKER:
        layers.jokers = 2 * hand.count[JOKER] + change - layers.jokers
    else:
        layers.tiles[hand.count[tile] + (change > 0)] ^= 1 << tile


@kernel
def _look_into(box: Box, layers: Layers) -> tuple[int, int, int, int]:
    """`missing`, `helping` and `resting` as in a prospect, and the best tiles of two groups."""
    loose = strict = wanted = strictly_wanted = resting = contested = 0
    for index in range(box.count):
        group, most = box.groups[index], 0
        for copies in range(1, MAX_COPIES + 1):
            most += layers.tiles[copies] & group.tiles != 0
        filled = min(most, group.size)
        best = layers.tiles[filled] & group.tiles
        loose, strict = loose + group.size - filled, strict + max(group.strict - filled, 0)
        wanted |= best * (filled < group.size)
        strictly_wanted |= best * (filled < group.strict)
        resting, contested = resting | best, contested | resting & best
    helping = wanted | JOKERS if loose - layers.jokers > strict else strictly_wanted
    return max(loose - layers.jokers, strict), helping, resting | JOKERS, contested


@kernel
def look_through_boxes(prospect: Prospect, row: CompiledGoal, layers: Layers) -> None:
    fewest, all_helping, all_resting, contested = _look_into(row.boxes[0], layers)
    if contested & layers.tiles[1]:
        fewest = RACK_SIZE + 2
        for index in range(1, len(row.boxes)):
            missing, helping, resting, _ = _look_into(row.boxes[index], layers)
            stays, joins = fewest <= missing, missing <= fewest
            all_helping = all_helping * stays | helping * joins
            all_resting = all_resting * stays | resting * joins
            fewest = min(fewest, missing)
    prospect.missing, prospect.helping, prospect.resting = fewest, all_helping, all_resting


@dataclass(frozen=True)
class _Group:
    tiles: int
    size: int
    strict: int  # of its spaces, those that take no joker


def _split(groups: list[_Group]) -> Iterator[list[_Group]]:
    """Boxes that together hold all the ways of these groups."""
    if not all(group.tiles for group in groups):
        return

    def shared(at: int) -> int:
        others = [other.tiles for other in groups[:at] + groups[at + 1 :]]
        return groups[at].tiles & int(np.bitwise_or.reduce([0, *others]))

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


def boxes_of(goal: Goal) -> np.ndarray:
    """The whole row, and then its boxes. None for a phase, or if there would be too many."""
    groups = [
        _Group(sum(1 << tile for tile in group.tiles), group.size, group.size * (not group.jokers))
        for group in goal.groups
        if isinstance(group, TileGroup)
    ]
    found = [groups, *itertools.islice(_split(groups), _MOST_BOXES)] if groups else []
    boxes = Box.array(len(found) * (len(found) <= _MOST_BOXES))
    for box, listed in zip(boxes, found, strict=False):
        box["count"] = len(listed)
        box["groups"][: len(listed)] = [(each.tiles, each.size, each.strict) for each in listed]
    return boxes
