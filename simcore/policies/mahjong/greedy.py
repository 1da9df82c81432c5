"""`greedy`, the fixed yardstick. docs/rules.md defines it; it is never changed."""

from simcore.cards import JOKER, NO_CARD, TILES
from simcore.engine.view import NO_MOVE, ask
from simcore.games.mahjong.choices import ASK_CALL, ASK_THROW
from simcore.games.mahjong.state import View
from simcore.jit import highest, kernel
from simcore.melds.queries import helps, highest_spare


@kernel
def pass_(view: View) -> int:
    """The highest tile among those whose loss raises `missing` least."""
    tile = highest_spare(view.hand, TILES)
    return tile if tile != NO_CARD else highest(view.hand.held & TILES)


@kernel
def lucky(view: View) -> int:
    """Set out no tile."""
    return NO_MOVE


@kernel
def swap(view: View) -> int:
    """Swap nothing."""
    return NO_MOVE


@kernel
def throw(view: View) -> int:
    """The highest tile whose loss does not raise `missing`."""
    tile = highest_spare(view.hand, TILES)
    return tile if tile != NO_CARD else JOKER  # of eight tiles that fill no row, one is spare


@kernel
def call(view: View) -> int:
    """Whenever that lowers `missing`."""
    return int(helps(view.hand, view.table.thrown))


@kernel
def choose(view: View, choice: int) -> int:
    """For a loop to be compiled with: the choices of each turn need no call by address."""
    if choice == ASK_CALL and view.inlined >> ASK_CALL & 1:
        return call(view)
    if choice == ASK_THROW and view.inlined >> ASK_THROW & 1:
        return throw(view)
    return ask(view, choice)
