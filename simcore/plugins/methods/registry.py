"""The tables of a view's methods, and the checks of their arguments."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.cards import CODES
from simcore.games.hands import View
from simcore.jit import kernel

Members = Annotated[int, "a set, which a plug-in sees as a collection"]

RUMMY_METHODS: dict[str, Callable[..., Any]] = {}
MAHJONG_METHODS: dict[str, Callable[..., Any]] = {}


def method(*tables: dict[str, Callable[..., Any]], name: str = "") -> Callable[[Any], Any]:
    def register(function: Callable[..., Any]) -> Any:
        compiled = kernel(function)
        for table in tables:
            table[name or function.__name__] = compiled
        return compiled

    return register


in_all = method(RUMMY_METHODS, MAHJONG_METHODS)
in_rummy, in_mahjong = method(RUMMY_METHODS), method(MAHJONG_METHODS)


@kernel
def checked_card(card: int) -> int:
    if not 0 <= card < CODES - 1:
        raise ValueError("a view was asked about something that is no card")
    return card


@kernel
def player_at(view: View, seat: int) -> Any:
    if not 0 <= seat < view.table.players:
        raise ValueError("a view was asked about a seat that does not exist")
    return view.table.seats[seat]


@kernel
def checked_index(index: int, count: int) -> int:
    if not 0 <= index < count:
        raise ValueError(
            "a view was asked about a phase, group, board or place that does not exist"
        )
    return index
