"""Count the deals that hold a phase, and solve its solitaire game exactly."""

import functools
import hashlib
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simcore.cards import SKIP, WILD, members
from simcore.jit.cache import recall, remember
from simcore.melds.checks import missing_from
from simcore.melds.tables.classes import partition_of
from simcore.melds.tables.picks import comes_highest_first
from simcore.rules.goals import Goal
from simcore.rules.model import Rules
from simcore.rules.options import options_of
from simcore.solitaire.lookup import MAX_CLASSES, Solutions, SolvedGoal
from simcore.solitaire.sweep import COUNTS, NEVER, Sweep, sweep_once
from simcore.version import sources_digest

_TOLERANCE = 1e-7
_MOST_HANDS = 3_000_000


def is_solvable(goal: Goal, rules: Rules) -> bool:
    classes = len(partition_of(goal, rules.meld_rules) or range(MAX_CLASSES + 1))
    return (
        classes <= MAX_CLASSES
        and math.comb(rules.hand_size + classes + 1, classes + 1) <= _MOST_HANDS
    )


@functools.lru_cache(maxsize=2)
def _all_hands(kinds: int, dealt: int) -> np.ndarray:
    """The counts of every hand, in the order of their numbers."""
    by_size = [np.full((1, 1), size, np.int8) for size in range(dealt + 1)]
    for _ in range(kinds - 1):
        by_size = [
            np.vstack(
                [
                    np.pad(by_size[n], ((0, 0), (0, 1)), constant_values=size - n)
                    for n in range(size + 1)
                ]
            )
            for size in range(dealt + 1)
        ]
    return by_size[dealt]


@dataclass
class Solitaire:
    """All hands for a solvable goal, up to swapping cards that are the same to it."""

    goal: Goal
    rules: Rules

    def __post_init__(self) -> None:
        kinds = [
            *map(members, partition_of(self.goal, self.rules.meld_rules) or ()),
            [WILD],
            [SKIP],
        ]
        copies = self.rules.copies
        self._copies = np.array([sum(copies[card] for card in kind) for kind in kinds])
        self._hands = _all_hands(len(kinds), self.rules.hand_size)
        exact = np.int64 if math.comb(sum(copies), self.rules.hand_size) < 2**63 else object
        self.deals = np.ones(len(self._hands), exact)  # how many real deals each stands for
        for counts, supply in zip(self._hands.T, self._copies, strict=True):
            self.deals *= np.array([math.comb(supply, n) for n in range(self.rules.hand_size + 1)])[
                counts
            ]
        self._examples = np.array([kind[0] for kind in kinds], np.int8)

    @functools.cached_property
    def missing(self) -> np.ndarray:
        examples = np.tile(self._examples, len(self._hands))
        cards = np.repeat(examples, self._hands.ravel()).reshape(-1, self.rules.hand_size)
        return missing_from(cards, self.goal, self.rules.meld_rules)

    def turns(self, with_offer: bool = False) -> np.ndarray:
        """For each hand, the mean turns to lay under optimal play."""
        possible = np.flatnonzero(self.deals)
        order = possible[np.argsort(self.missing[possible], kind="stable")].astype(np.int32)
        left = self._copies[:, None] - np.arange(COUNTS)
        turns = np.where(self.missing == 0, 0.0, NEVER)
        sweep = Sweep(
            hands=self._hands.ravel(),
            order=order,
            kinds=len(self._copies),
            chance_of=(left / (self._copies.sum() - self.rules.hand_size)).ravel(),
            with_offer=with_offer,
            turns=turns,
            after_draw=np.full(
                math.comb(self.rules.hand_size + len(self._copies), self.rules.hand_size + 1), NEVER
            ),
        )
        sweep_once(sweep)
        sweep.order = order[self.missing[order] > 0]  # complete hands have had their say
        while sweep_once(sweep) > _TOLERANCE:
            pass
        return np.maximum(turns, 1)  # a hand that is dealt complete still draws

    def mean(self, values: np.ndarray) -> float:
        return float(np.average(values, weights=self.deals.astype(float)))


class Solution(NamedTuple):
    hands: int  # that are dealt complete
    all_hands: int
    turns: float  # the mean over all deals


def _solved(part: str, goal: Goal, rules: Rules, with_offer: bool = False) -> bytes:
    """The "table" of turns for each hand, or its "summary". Both are kept between runs."""
    puzzle = goal, rules.copies, rules.meld_rules, rules.hand_size, with_offer
    key = f"{puzzle} {sources_digest(Path(__file__).parent)}"
    name = f"solitaire.{hashlib.sha256(key.encode()).hexdigest()[:16]}"
    if stored := recall(f"{name}.{part}"):
        return stored
    solitaire = Solitaire(goal, rules)
    turns, deals = solitaire.turns(with_offer), solitaire.deals
    summary = int(deals[solitaire.missing == 0].sum()), int(deals.sum()), solitaire.mean(turns)
    parts = {"summary": json.dumps(summary).encode()}
    parts |= {} if with_offer else {"table": turns.astype(np.float32).tobytes()}
    for ending, content in parts.items():
        remember(f"{name}.{ending}", content)
    return parts[part]


def solution_of(goal: Goal, rules: Rules, with_offer: bool = False) -> Solution:
    return Solution(*json.loads(_solved("summary", goal, rules, with_offer)))


@functools.lru_cache(maxsize=2)
def solutions_of(rules: Rules) -> Solutions:
    """The tables of all goals that have one. Those with thousands of layouts take too long."""
    solutions = Solutions(goals=SolvedGoal.array(len(rules.goals)))
    for index, goal in enumerate(rules.goals):
        if is_solvable(goal, rules) and comes_highest_first(
            goal, options_of(goal, rules.meld_rules)
        ):
            solved = SolvedGoal.at(solutions.goals, index)
            classes = partition_of(goal, rules.meld_rules)
            solved.classes, solved.members = len(classes or ()), list(classes or ())
            solved.turns = np.frombuffer(_solved("table", goal, rules), np.float32)
            solutions.keep(solved)
    return solutions
