"""The ways of a goal, each as the option that it picks for every group."""

import math
from collections import Counter

import numpy as np

from simcore.limits import MAX_OPTION_BITS
from simcore.rules.goals import Goal
from simcore.rules.options import Option

Choices = list[tuple[Option, ...]]


def twins_of(goal: Goal) -> list[int]:
    """For each group, the last one before it that is just the same, or -1."""
    groups = goal.groups
    return [
        max((earlier for earlier in range(at) if groups[earlier] == group), default=-1)
        for at, group in enumerate(groups)
    ]


def count_picks(goal: Goal, choices: Choices) -> int:
    """At most. Groups that are just the same may swap their options, which makes no new way."""
    options = dict(zip(goal.groups, map(len, choices), strict=True))
    return math.prod(math.comb(options[g] + n - 1, n) for g, n in Counter(goal.groups).items())


def list_picks(goal: Goal, choices: Choices) -> np.ndarray:
    """By way and group, in the order of rising layouts."""
    picks: dict[tuple[int, ...], int] = {(): 0}  # each with what it claims
    for group, twin in zip(choices, twins_of(goal), strict=True):
        picks = {
            (*pick, n): claimed | group[n].claims
            for pick, claimed in picks.items()
            for n in range(pick[twin] if twin >= 0 else 0, len(group))
            if not group[n].claims & claimed
        }
    return np.array(list(picks))


def layouts_of(picks: np.ndarray) -> np.ndarray:
    """Without the goal's number."""
    groups = picks.shape[1]
    return (picks << MAX_OPTION_BITS // groups * np.arange(groups)[::-1]).sum(axis=1)
