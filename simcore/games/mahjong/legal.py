"""Which moves are legal. Nothing else decides that."""

from simcore.cards import TILES
from simcore.engine.protocol import Moves, add_moves, is_among, or_none
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_SWAP, ASK_THROW
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS, State, Table, View
from simcore.jit import kernel

_NO_OR_YES = 0b11


@kernel
def passable(view: View) -> int:
    return view.hand.held & TILES


@kernel
def swap_places(table: Table, seat: int) -> int:
    """The set of places before the other players in which a lucky tile lies."""
    places = 0
    for other in range(PLAYERS):
        if other != seat:
            places |= (1 << table.seats[other].set_out) - 1 << other * LUCKY_TILES
    return places


@kernel
def possible_callers(game: State) -> int:
    """The set of seats with a space for the thrown tile. No board has one for a joker."""
    table, seats = game.table, 0
    for seat in range(PLAYERS):
        seats |= (table.rules.boards[game.boards[seat]].accepts >> table.thrown & 1) << seat
    return seats & ~(1 << table.seat)


@kernel
def options_in(view: View, choice: int) -> int:
    if choice == ASK_THROW:
        return or_none(view.hand.held, False)
    if choice == ASK_CALL:
        return or_none(_NO_OR_YES, False)
    if choice == ASK_SWAP:
        return or_none(swap_places(view.table, view.seat), True)
    return or_none(passable(view), choice == ASK_LUCKY)


@kernel
def is_legal(view: View, choice: int, move: int) -> bool:
    return is_among(options_in(view, choice), move)


@kernel
def list_moves(view: View, choice: int, moves: Moves) -> int:
    add_moves(moves, options_in(view, choice))
    return 0
