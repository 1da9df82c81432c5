"""How a game writes itself down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from simcore.engine.choices import Choice
from simcore.notation.documents import Data
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.rules.families import part_of
from simcore.rules.model import Rules


@dataclass
class Described:
    """A round as plain data, sorted by who may know it."""

    table: Data
    seats: list[Data]
    private: list[Data]  # what each seat alone knows
    hidden: Data = field(default_factory=dict)  # what nobody knows, beside the hidden pile
    evident: Data = field(default_factory=dict)  # public, and following from the rest
    deduced: list[Data] = field(default_factory=list)  # likewise, for each seat alone
    engine: Data = field(default_factory=dict)


@dataclass(frozen=True)
class Notation:
    position: type[Position]
    describe: Callable[[Rules, Any], Described]
    # Set a game that has just begun to a position, or refuse what cannot be.
    complete: Callable[[Rules, Any, Any], None]
    # From the rules, the choice, its code, the game, and a call that gives the game after it.
    move_of: Callable[[Rules, Choice, int, Any, Callable[[], Any]], Move]


def notation_of(rules: Rules) -> Notation:
    return part_of(rules, __package__, "notation").NOTATION
