"""`random`: chooses evenly among the legal moves."""

from simcore.engine.streams import pick, roll
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.legal import passable, swap_places
from simcore.games.mahjong.state import View
from simcore.jit import kernel, popcount


@kernel
def _pick_or_decline(view: View, moves: int) -> int:
    return NO_MOVE if roll(view.stream, popcount(moves) + 1) == 0 else pick(view.stream, moves)


@kernel
def pass_(view: View) -> int:
    """Any tile but a joker."""
    return pick(view.stream, passable(view))


@kernel
def lucky(view: View) -> int:
    """Any tile but a joker, or no more."""
    return _pick_or_decline(view, passable(view))


@kernel
def swap(view: View) -> int:
    """With any tile set out, or with none."""
    return _pick_or_decline(view, swap_places(view.table, view.seat))


@kernel
def throw(view: View) -> int:
    """Any tile."""
    return pick(view.stream, view.hand.held)


@kernel
def call(view: View) -> int:
    """Half of the time."""
    return roll(view.stream, 2)
