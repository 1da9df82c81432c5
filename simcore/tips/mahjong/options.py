"""The moves that a tip chooses among in mahjong, and the facts of each choice."""

from simcore.engine.protocol import or_none
from simcore.games.mahjong.choices import ASK_CALL
from simcore.games.mahjong.legal import options_in
from simcore.games.mahjong.state import View
from simcore.jit import kernel
from simcore.tips.facts import DECLINING, Facts, Options, Subject
from simcore.tips.mahjong.facts import OF_POSITION, OF_SWAPPED, OF_TILE


@kernel
def list_options(view: View, usual: int, options: Options) -> int:
    options.are_listed = False
    if view.choice == ASK_CALL:  # whose item is the tile
        options.legal = or_none(1 << view.table.thrown, True)
        options.usual = options.legal ^ DECLINING if usual else DECLINING
    else:
        options.legal, options.usual = options_in(view, view.choice), 1 << usual + 1
    return 0


@kernel
def move_for(view: View, item: int) -> int:
    return int(item >= 0) if view.choice == ASK_CALL else item


FACTS = Facts(
    View,
    OF_POSITION,
    (
        Subject("tile", ("throw", "pass", "lucky", "call"), OF_TILE),
        Subject("tile to swap for", ("swap",), OF_SWAPPED),
    ),
    list_options,
    move_for,
)
