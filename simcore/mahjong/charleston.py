"""The three passes and the lucky pass."""

from simcore.cards import TILES
from simcore.engine import records as log
from simcore.engine.faces import contains
from simcore.engine.match import ask, note, require
from simcore.engine.records import NONE
from simcore.engine.seat import NO_MOVE
from simcore.jit import kernel
from simcore.mahjong.state import (
    ASK_LUCKY,
    ASK_PASS,
    ASK_SWAP,
    LUCKY_TILES,
    PLAYERS,
    Game,
    Table,
    View,
    seat_after,
)
from simcore.melds.holding import add_card, remove_card


@kernel
def notice(view: View, tile: int) -> None:
    """A tile turns up, and may be one that this player passed away."""
    view.passed[tile] -= view.passed[tile] > 0


@kernel
def _put_down(game: Game, view: View, place: int, tile: int) -> None:
    require(contains(view.hand.held & TILES, tile))
    remove_card(view.hand, tile)
    game.face_down[view.seat * LUCKY_TILES + place] = tile


@kernel
def _pick_up(game: Game, view: View, giver: int, count: int) -> None:
    for place in range(count):
        tile = game.face_down[giver * LUCKY_TILES + place]
        add_card(view.hand, tile)
        notice(view, tile)


@kernel
def _pass_tiles(game: Game, steps: int) -> None:
    """Three tiles go one seat on, two tiles two seats, and one tile three."""
    count = PLAYERS - steps
    for seat in range(PLAYERS):
        view, receiver = game.views[seat], seat_after(seat, steps)
        for place in range(count):
            tile = ask(game, view, ASK_PASS)
            _put_down(game, view, place, tile)
            note(game, log.PASS, seat, tile, receiver, NONE, steps)
    for seat in range(PLAYERS):
        view = game.views[seat]
        _pick_up(game, view, seat_after(seat, -steps), count)
        for place in range(count):
            tile = game.face_down[seat * LUCKY_TILES + place]
            view.passed[tile] += 1
            view.passed_to[tile] = seat_after(seat, steps)


@kernel
def _set_out(game: Game, view: View) -> int:
    count = 0
    while count < LUCKY_TILES and view.hand.held & TILES:
        tile = ask(game, view, ASK_LUCKY)
        if tile == NO_MOVE:
            break
        _put_down(game, view, count, tile)
        note(game, log.LUCKY, view.seat, tile)
        count += 1
    return count


@kernel
def swap_places(table: Table, seat: int) -> int:
    """The set of places before the other players in which a lucky tile lies."""
    places = 0
    for other in range(PLAYERS):
        if other != seat:
            places |= (1 << table.seats[other].set_out) - 1 << other * LUCKY_TILES
    return places


@kernel
def _swap(game: Game, seat: int, mine: int, theirs: int) -> None:
    require(contains(swap_places(game.table, seat), theirs))
    tiles, owners, other = game.face_down, game.table.lucky_owner, theirs // LUCKY_TILES
    note(game, log.SWAP, seat, tiles[mine], other)
    note(game, log.SWAP, other, tiles[theirs], seat)
    tiles[mine], tiles[theirs] = tiles[theirs], tiles[mine]
    owners[mine], owners[theirs] = owners[theirs], owners[mine]


@kernel
def _lucky_pass(game: Game, starter: int) -> None:
    table, counts = game.table, 0
    for seat in range(PLAYERS):
        counts |= _set_out(game, game.views[seat]) << 2 * seat
    for seat in range(PLAYERS):  # only now, for all set out at once
        table.seats[seat].set_out = counts >> 2 * seat & 3
        for place in range(LUCKY_TILES):
            table.lucky_owner[seat * LUCKY_TILES + place] = seat
    for steps in range(PLAYERS):
        seat = seat_after(starter, steps)
        for place in range(table.seats[seat].set_out if swap_places(table, seat) else 0):
            table.lucky_place = seat * LUCKY_TILES + place
            theirs = ask(game, game.views[seat], ASK_SWAP)
            if theirs != NO_MOVE:
                _swap(game, seat, table.lucky_place, theirs)
    for seat in range(PLAYERS):
        _pick_up(game, game.views[seat], seat, table.seats[seat].set_out)


@kernel
def charleston(game: Game, starter: int) -> None:
    for steps in range(1, PLAYERS):
        _pass_tiles(game, steps)
    _lucky_pass(game, starter)
