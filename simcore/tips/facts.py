"""How a game declares its facts: whole numbers that a person at the table could count.

A fact is a kernel, and its docstring is its meaning. It has one of three forms:

    of the position         (view) -> its value
    of a move               (view, item) -> its value
    of a move, yes or no    (view) -> the set of items for which it is 1

A move's *item* is what it names: a card, a seat, a phase or a layout.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from simcore.jit import Span, Struct, call, kernel
from simcore.jit.kernel import address_of
from simcore.limits import MAX_PHASES

OF_POSITION, OF_ITEM, OF_ITEMS = range(3)
DECLINING = 1  # in a set of options, where item n is member n + 1


class Fact(NamedTuple):
    name: str
    form: int
    kernel: Callable[..., int]

    @property
    def meaning(self) -> str:
        return " ".join((inspect.getdoc(self.kernel) or "").split())


FactsByName = Mapping[str, Fact]


def position_facts(*kernels: Callable[..., int]) -> FactsByName:
    return {each.__name__: Fact(each.__name__, OF_POSITION, each) for each in kernels}


def move_facts(*kernels: Callable[..., int], prefix: str = "") -> FactsByName:
    """The prefix is left out of their names."""
    found = {}
    for each in kernels:
        name, takes_item = each.__name__.removeprefix(prefix), inspect.signature(each).parameters
        found[name] = Fact(name, OF_ITEM if len(takes_item) == 2 else OF_ITEMS, each)
    return found


class Options(Struct):
    """The moves that a tip chooses among."""

    legal: int
    usual: int  # the one that stands for a given move, as a set
    are_listed: bool  # a lay has too many layouts for a set, so it has the few in `items`
    items: Annotated[Span[int], MAX_PHASES + 2]


class Subject(NamedTuple):
    """What the moves of some choices name."""

    noun: str
    choices: tuple[str, ...]
    facts: FactsByName


@dataclass(frozen=True, eq=False)
class Facts:
    """Those of a family of games."""

    view: type[Struct]
    of_position: FactsByName
    subjects: tuple[Subject, ...]
    list_options: Callable[[Any, int, Options], int]  # for a view and one legal move
    move_for: Callable[[Any, int], int]  # a view and an item, or NO_MOVE to decline

    def of_moves(self, choice: str) -> FactsByName:
        return next((each.facts for each in self.subjects if choice in each.choices), {})

    def compiled(self, fact: Fact) -> "CompiledFact":
        parameters = (self.view, int) if fact.form == OF_ITEM else (self.view,)
        return CompiledFact(kernel=address_of(fact.kernel, *parameters), form=fact.form)


class CompiledFact(Struct):
    kernel: int
    form: int


@kernel
def item_at(options: Options, member: int) -> int:
    return options.items[member - 1] if options.are_listed and member else member - 1


@kernel
def value_of(fact: CompiledFact, view: Any, item: int) -> int:
    if fact.form == OF_ITEM:
        return call(fact.kernel, view, item)
    found = call(fact.kernel, view)
    return found >> item & 1 if fact.form == OF_ITEMS else found
