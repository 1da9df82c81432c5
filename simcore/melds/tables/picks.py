"""The layouts of a goal, each as the option that it picks for every group."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from simcore.limits import MAX_OPTION_BITS
from simcore.melds.goal_tables import Block
from simcore.rules.goals import Goal
from simcore.rules.options import Option

Options = list[tuple[Option, ...]]  # by group

_MOST_SORTED = 1024  # more stay in blocks that few cards touch


@dataclass(frozen=True)
class Hands:
    """The most that a hand may have."""

    copies: int  # of a natural or a tile
    cards: int
    goals: int
    boards: tuple[int, ...] = ()  # how many of the goals, one after another, are each one's rows


def twins_of(goal: Goal) -> list[int]:
    """For each group, the last one before it that is just the same, or -1."""
    groups = goal.groups
    return [
        max((earlier for earlier in range(at) if groups[earlier] == group), default=-1)
        for at, group in enumerate(groups)
    ]


def count_picks(goal: Goal, options: Options) -> int:
    """At most. Groups that are just the same may swap their options, which makes no new layout."""
    counts = dict(zip(goal.groups, map(len, options), strict=True))
    return math.prod(math.comb(counts[g] + n - 1, n) for g, n in Counter(goal.groups).items())


def list_picks(goal: Goal, options: Options) -> np.ndarray:
    """By layout and group, in the order of the layouts' numbers."""
    picks: dict[tuple[int, ...], int] = {(): 0}  # each with what it claims
    for group, twin in zip(options, twins_of(goal), strict=True):
        picks = {
            (*pick, n): claimed | group[n].claims
            for pick, claimed in picks.items()
            for n in range(pick[twin] if twin >= 0 else 0, len(group))
            if not group[n].claims & claimed
        }
    return np.array(list(picks))


def comes_highest_first(goal: Goal, options: Options) -> bool:
    return count_picks(goal, options) <= _MOST_SORTED


def ordered_picks(goal: Goal, options: Options) -> np.ndarray:
    """In the order of layouts.py."""
    picks = list_picks(goal, options)
    if not comes_highest_first(goal, options):
        return picks
    heights = [np.array([option.height for option in group]) for group in options]
    return picks[np.argsort(-sum(map(np.take, heights, picks.T)), kind="stable")]


def layouts_of(picks: np.ndarray) -> np.ndarray:
    """Without the goal's number."""
    groups = picks.shape[1]
    return (picks << MAX_OPTION_BITS // groups * np.arange(groups)[::-1]).sum(axis=1)


def packed_sets(flags: np.typing.ArrayLike) -> np.ndarray:
    """From a flag for each layout to the bytes of `LayoutSet`s."""
    return np.packbits(np.asarray(flags), axis=-1, bitorder="little")


def as_blocks(sets: np.ndarray) -> np.ndarray:
    blocks = Block.array(sets.size // Block.dtype.itemsize)
    blocks["layouts"] = sets.reshape(blocks["layouts"].shape)
    return blocks
