"""`random`: chooses evenly among the legal moves."""

from simcore.cards import TILES
from simcore.engine.dice import pick, roll
from simcore.engine.seat import NO_MOVE
from simcore.jit import kernel, popcount
from simcore.mahjong.charleston import swap_places
from simcore.mahjong.state import View


@kernel
def _pick_or_decline(view: View, moves: int) -> int:
    return NO_MOVE if roll(view.dice, popcount(moves) + 1) == 0 else pick(view.dice, moves)


@kernel
def pass_(view: View) -> int:
    """Any tile but a joker."""
    return pick(view.dice, view.hand.held & TILES)


@kernel
def lucky(view: View) -> int:
    """Any tile but a joker, or no more."""
    return _pick_or_decline(view, view.hand.held & TILES)


@kernel
def swap(view: View) -> int:
    """With any tile set out, or with none."""
    return _pick_or_decline(view, swap_places(view.table, view.seat))


@kernel
def throw(view: View) -> int:
    """Any tile."""
    return pick(view.dice, view.hand.held)


@kernel
def call(view: View) -> int:
    """Half of the time."""
    return roll(view.dice, 2)
