"""Observations as rows of small integers, and moves as one fixed range of actions."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np

from simcore.engine.view import MAX_CHOICES
from simcore.jit import Int8, Int16, Span, Struct, each, kernel, popcount, present

_LARGEST = np.iinfo(np.int16).max


class Field(NamedTuple):
    name: str
    axes: Sequence[Sequence[object]]  # it has an entry for each combination of these
    meaning: str

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes))

    @property
    def entries(self) -> list[str]:
        return ["_".join(map(str, [self.name, *at])) for at in itertools.product(*self.axes)]


class Writer(Struct):
    """It fills a row of zeros, field after field."""

    row: Span[Int16]
    place: int


class Numbering(Struct):
    """What a game needs to number its moves, and to size its fields."""

    first: Annotated[Span[int], MAX_CHOICES]  # the action with which each choice's begin
    asked: int  # the set of the choices that these rules have
    layouts: Span[int]  # those of all goals, rising
    first_layout: Span[int]  # by goal, and one more
    lays: int  # the actions for laying one goal
    groups: int  # the most that a table can hold


@dataclass(frozen=True)
class Encoding:
    """For one rule set and size of table."""

    observation: list[Field]
    actions: list[Field]  # one for each choice that is asked, by its name
    numbering: Numbering
    observe: Callable[[Any, Writer, Numbering, int], int]  # a view, and what it is asked, or -1
    # Counted from the choice's first. It gets the choice, the move and its place among the legal.
    action_of: Callable[[Any, Numbering, int, int, int], int]


def slices_of(fields: list[Field]) -> dict[str, slice]:
    ends = np.cumsum([field.size for field in fields]).tolist()
    return {f.name: slice(end - f.size, end) for f, end in zip(fields, ends, strict=True)}


@kernel
def put(out: Writer, value: int) -> None:
    out.row[out.place] = min(value, _LARGEST)
    out.place += 1


@kernel
def put_set(out: Writer, members: int, size: int) -> None:
    for member in each(members):
        out.row[out.place + member] = 1
    out.place += size


@kernel
def put_one(out: Writer, member: int, size: int) -> None:
    """All zeros for -1."""
    if member >= 0:
        out.row[out.place + member] = 1
    out.place += size


@kernel
def put_choice(out: Writer, choice: int, numbering: Numbering) -> None:
    place = popcount(numbering.asked & (1 << choice) - 1) if choice >= 0 else -1
    put_one(out, place, popcount(numbering.asked))


@kernel
def put_counts(out: Writer, counts: Span[Int8], size: int) -> None:
    for card in each(present(counts)):
        out.row[out.place + card] = counts[card]
    out.place += size
