"""The swaps of the lucky pass, with their features."""

from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.legal import swap_places
from simcore.games.mahjong.state import View, seat_after
from simcore.jit import Float32, Struct, each, kernel, overlay
from simcore.networks.network import Candidates, add_option
from simcore.policies.learned.mahjong.position import Context, open_context, set_context


class Swap(Struct):
    """All tiles lie face down, so only who put each down tells them apart."""

    experts: Float32
    swaps: Float32
    gives_own: Float32  # the tile that it gives up is one that it put down
    gets_own: Float32
    gets_next: Float32  # one that the next player put down
    gets_previous: Float32
    set_out: Float32  # the tiles that the other's owner put down


@kernel
def _add_swap(candidates: Candidates, view: View, place: int) -> None:
    move, table = overlay(Swap, add_option(candidates, place)), view.table
    move.experts = candidates.count == 1
    if place != NO_MOVE:
        owner = table.lucky_owner[place]
        move.swaps, move.gives_own = 1, table.lucky_owner[table.lucky_place] == view.seat
        move.gets_own, move.gets_next = owner == view.seat, owner == seat_after(view.seat, 1)
        move.gets_previous = owner == seat_after(view.seat, -1)
        move.set_out = table.seats[owner].set_out / 2


@kernel
def describe_swaps(view: View, candidates: Candidates, context: Context, first: int) -> int:
    """One tile of each player who put any down, or none."""
    table = view.table
    open_context(context, view)
    set_context(context, view, candidates)
    _add_swap(candidates, view, first)
    owners = 0 if first == NO_MOVE else 1 << table.lucky_owner[first]
    if first != NO_MOVE:
        _add_swap(candidates, view, NO_MOVE)
    for place in each(swap_places(table, view.seat)):
        if not owners >> table.lucky_owner[place] & 1:
            owners |= 1 << table.lucky_owner[place]
            _add_swap(candidates, view, place)
    return candidates.count
