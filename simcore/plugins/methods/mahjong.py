"""What a view tells in mahjong."""

from simcore.engine.view import NO_MOVE
from simcore.games.mahjong import hidden as tile_hidden
from simcore.games.mahjong import legal as tile_legal
from simcore.games.mahjong import state as mahjong
from simcore.games.mahjong.choices import ASK_SWAP
from simcore.jit import kernel, scratch
from simcore.melds.card_lists import Counts
from simcore.plugins.methods.registry import (
    MAHJONG_METHODS,
    Members,
    checked_card,
    checked_index,
    in_mahjong,
    method,
    player_at,
)


@method(MAHJONG_METHODS, name="unseen")
def _unseen_tiles(view: mahjong.View, tile: int) -> int:
    unseen = scratch(Counts)
    tile_hidden.count_unseen(unseen.of, view)
    return unseen.of[checked_card(tile)]


@in_mahjong
def thrown(view: mahjong.View) -> int:
    return view.table.thrown


@in_mahjong
def board(view: mahjong.View, seat: int) -> int:
    player_at(view, seat)
    return view.boards[seat] + 1 if view.boards[seat] != mahjong.UNKNOWN else -1


@in_mahjong
def shown(view: mahjong.View, seat: int, tile: int) -> int:
    return int(player_at(view, seat).shown[checked_card(tile)])


@in_mahjong
def swap_places(view: mahjong.View) -> Members:
    return tile_legal.swap_places(view.table, view.seat)


@kernel
def _board(view: mahjong.View, board: int) -> mahjong.Board:
    boards = view.table.rules.boards
    return boards[checked_index(board - 1, len(boards))]


@in_mahjong
def row(view: mahjong.View, board: int, row: int) -> int:
    return _board(view, board).first_goal + checked_index(row - 1, _board(view, board).rows) + 1


@in_mahjong
def lucky_owner(view: mahjong.View, place: int) -> int:
    seat, order = divmod(checked_index(place, len(view.table.lucky_owner)), mahjong.LUCKY_TILES)
    return view.table.lucky_owner[place] if order < view.table.seats[seat].set_out else NO_MOVE


@in_mahjong
def rows(view: mahjong.View, board: int) -> int:
    return _board(view, board).rows


@in_mahjong
def thrower(view: mahjong.View) -> int:
    return view.table.seat


@in_mahjong
def dead(view: mahjong.View, tile: int) -> int:
    return view.table.dead[checked_card(tile)]


@in_mahjong
def is_exposed(view: mahjong.View, seat: int) -> bool:
    return bool(player_at(view, seat).exposed)


@in_mahjong
def passing(view: mahjong.View) -> int:
    return view.table.passing


@in_mahjong
def passed(view: mahjong.View, seat: int, tile: int) -> int:
    return view.passed[checked_card(tile)] * (
        view.passed_to[tile] == checked_index(seat, mahjong.PLAYERS)
    )


@in_mahjong
def put_down(view: mahjong.View, tile: int) -> int:
    return view.put_down[checked_card(tile)]


@in_mahjong
def lucky_place(view: mahjong.View) -> int:
    return view.table.lucky_place if view.choice == ASK_SWAP else NO_MOVE
