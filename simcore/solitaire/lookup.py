"""Number the hands of a solitaire table, and look one up.

A hand is a count for each kind of card: the goal's classes, then wilds, then skips. Its number is
its place among the ways to write its size as a sum of that many counts.
"""

import math
from typing import Annotated

import numpy as np

from simcore.cards import HIGHEST_NUMBER, SKIP, WILD
from simcore.jit import Float32, Int8, Span, Struct, count_among, kernel, scratch, section
from simcore.limits import MAX_DEALT
from simcore.melds.hand import Hand

MAX_CLASSES = HIGHEST_NUMBER
MAX_KINDS = MAX_CLASSES + 2
_STRIDE = MAX_DEALT + 2
_STEPS = np.array(
    [math.comb(cards + kind, kind + 1) for kind in range(MAX_KINDS) for cards in range(_STRIDE)]
)


class _Kinds(Struct):
    counts: Annotated[Span[Int8], MAX_KINDS]


@kernel
def step_for(kind: int, cards: int) -> int:
    """What it adds to a hand's number that it has so many cards of this kind and those before."""
    return int(_STEPS[kind * _STRIDE + cards])


@kernel
def number_of_hand(counts: Span[Int8]) -> int:
    number = cards = 0
    for kind in range(len(counts) - 1):
        cards += counts[kind]
        number += step_for(kind, cards)
    return number


class SolvedGoal(Struct):
    classes: int  # none for a goal that has no table
    members: Annotated[Span[int], MAX_CLASSES]
    turns: Span[Float32]  # by the number of a hand


class Solutions(Struct):
    goals: Span[SolvedGoal]


@kernel
def turns_without(solutions: Solutions, hand: Hand, goal: int, card: int) -> float:
    """Optimal turns to lay a goal, after the draw, from the hand less this natural."""
    solved = solutions.goals[goal]
    counts = section(scratch(_Kinds).counts, 0, solved.classes + 2)
    for card_class in range(solved.classes):
        members = solved.members[card_class]
        counts[card_class] = count_among(hand.count, members) - (members >> card & 1)
    counts[solved.classes], counts[solved.classes + 1] = hand.count[WILD], hand.count[SKIP]
    return solved.turns[number_of_hand(counts)] if solved.classes else math.inf
