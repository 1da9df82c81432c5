"""The three passes and the lucky pass. The seats choose one after another, unseen."""

from simcore.engine import log
from simcore.engine.log import NONE
from simcore.engine.state import note
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.choices import ASK_LUCKY, ASK_PASS, ASK_SWAP
from simcore.games.mahjong.legal import passable, swap_places
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS, State, View, notice, seat_after
from simcore.games.mahjong.turn import draw
from simcore.jit import clear, kernel
from simcore.melds.updates import add_card, remove_card


@kernel
def _put_down(game: State, view: View, tile: int) -> None:
    remove_card(view.hand, tile)
    place = view.seat * LUCKY_TILES + game.put_down[view.seat]
    game.face_down[place] = tile
    game.put_down[view.seat] += 1
    view.put_down[tile] += 1


@kernel
def _pick_up(game: State, view: View, giver: int) -> None:
    clear(view.put_down)
    for place in range(game.put_down[giver]):
        tile = game.face_down[giver * LUCKY_TILES + place]
        add_card(view.hand, tile)
        notice(view, tile)


@kernel
def _hand_over(game: State, steps: int) -> None:
    for seat in range(PLAYERS):
        view = game.views[seat]
        _pick_up(game, view, seat_after(seat, -steps))
        for place in range(game.put_down[seat]):
            tile = game.face_down[seat * LUCKY_TILES + place]
            view.passed[tile] += 1
            view.passed_to[tile] = seat_after(seat, steps)
    for seat in range(PLAYERS):
        game.put_down[seat] = 0


@kernel
def open_charleston(game: State) -> int:
    for place in range(PLAYERS * LUCKY_TILES):
        game.table.lucky_owner[place] = place // LUCKY_TILES
    clear(game.put_down)  # advice deals afresh in the middle of a round
    game.table.passing, game.seat = 1, 0
    return ASK_PASS


@kernel
def pass_tile(game: State, view: View, tile: int) -> int:
    """Three tiles go one seat on, two tiles two seats, and one tile three."""
    steps = game.table.passing
    _put_down(game, view, tile)
    note(game, log.PASS, view.seat, tile, seat_after(view.seat, steps), NONE, steps)
    if game.put_down[view.seat] < PLAYERS - steps:
        return ASK_PASS
    game.seat = seat_after(view.seat, 1)
    if game.seat == 0:
        _hand_over(game, steps)
        game.table.passing = seat_after(steps, 1)
    return ASK_PASS if game.table.passing else ASK_LUCKY


@kernel
def set_out(game: State, view: View, tile: int) -> int:
    if tile != NO_MOVE:
        _put_down(game, view, tile)
        note(game, log.LUCKY, view.seat, tile)
        if game.put_down[view.seat] < LUCKY_TILES and passable(view):
            return ASK_LUCKY
    game.seat = seat_after(view.seat, 1)
    if game.seat != 0:
        return ASK_LUCKY
    for seat in range(PLAYERS):  # only now, for all set out at once
        game.table.seats[seat].set_out = game.put_down[seat]
    return _offer_swap(game, 0)


@kernel
def _offer_swap(game: State, first: int) -> int:
    """Go through the places in turn order, from this one on, and then begin the round's play."""
    table = game.table
    for order in range(first, PLAYERS * LUCKY_TILES):
        seat, place = seat_after(game.starter, order // LUCKY_TILES), order % LUCKY_TILES
        if place < table.seats[seat].set_out and swap_places(table, seat):
            game.seat, table.lucky_place = seat, seat * LUCKY_TILES + place
            return ASK_SWAP
    for seat in range(PLAYERS):
        _pick_up(game, game.views[seat], seat)
        game.put_down[seat] = table.seats[seat].set_out = 0
    return draw(game, game.starter)


@kernel
def swap(game: State, theirs: int) -> int:
    seat, mine = game.seat, game.table.lucky_place
    if theirs != NO_MOVE:
        tiles, owners, other = game.face_down, game.table.lucky_owner, theirs // LUCKY_TILES
        note(game, log.SWAP, seat, tiles[mine], other)
        note(game, log.SWAP, other, tiles[theirs], seat)
        tiles[mine], tiles[theirs] = tiles[theirs], tiles[mine]
        owners[mine], owners[theirs] = owners[theirs], owners[mine]
    order = seat_after(seat, -game.starter) * LUCKY_TILES + mine % LUCKY_TILES
    return _offer_swap(game, order + 1)
