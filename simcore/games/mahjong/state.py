"""A position: the table that all can see, each seat's view of it, and the whole game."""

from typing import Annotated

from simcore.cards import CODES, RACK_SIZE
from simcore.engine.deck import Stock, stock_of
from simcore.engine.state import BaseState
from simcore.engine.view import BaseView
from simcore.games.hands import view_bytes
from simcore.jit import Int8, Near, Ref, Span, Struct, bytes_of, copy, kernel, overlay, section
from simcore.limits import MAX_PLAYERS
from simcore.melds.goal_tables import GoalTables
from simcore.melds.hand import Hand
from simcore.melds.tables.goals import compile_goals
from simcore.melds.tables.picks import Hands
from simcore.melds.updates import aim_at, open_hand
from simcore.rules import goals
from simcore.rules.model import MAHJONG_PLAYERS, Rules

PLAYERS = MAHJONG_PLAYERS
EVERYBODY = (1 << PLAYERS) - 1
LUCKY_TILES = 3
MOST_JOKERS = 4  # in a dealt hand: with more, it has no three tiles to pass
UNKNOWN = NOBODY = -1
_NO_GROUP = 99


class Board(Struct):
    first_goal: int
    rows: int
    accepts: int  # the set of tiles that some space takes
    plain_group: Annotated[Span[Int8], CODES]  # the smallest group of two or more for each tile
    joker_group: Annotated[Span[Int8], CODES]  # and the smallest that allows jokers


class Settings(Struct):
    stock: Stock
    tables: Ref[GoalTables]
    boards: Span[Board]
    rounds: int
    view_bytes: int
    charleston: bool


class Player(Struct):
    """What everybody knows about a player."""

    shown: Annotated[Span[Int8], CODES]  # their tiles, once they have called
    hand: Near[Hand]  # likewise
    exposed: bool
    set_out: int  # in the lucky pass
    score: int


class Table(Struct):
    dead: Annotated[Span[Int8], CODES]  # thrown and not called, the latest too
    seats: Annotated[Span[Player], PLAYERS]
    rules: Ref[Settings]
    players: int
    seat: int  # whose turn it is, or who threw last
    thrown: int  # NO_CARD before the first throw
    passing: int  # the steps of the pass under way, or 0
    round: int
    starter: int
    turn: int
    hidden: int
    lucky_owner: Annotated[Span[Int8], PLAYERS * LUCKY_TILES]  # who put each tile down
    lucky_place: int  # the place that its player is deciding about


class View(BaseView):
    table: Near[Table]
    boards: Annotated[Span[int], PLAYERS]  # by seat, as far as this player has seen them
    passed: Annotated[Span[Int8], CODES]  # tiles passed away and not seen since
    passed_to: Annotated[Span[Int8], CODES]
    put_down: Annotated[Span[Int8], CODES]  # by this player, and still face down
    hand: Hand


class State(BaseState):
    views: Annotated[Span[Near[View]], MAX_PLAYERS]  # type: ignore[assignment]
    table: Table
    boards: Annotated[Span[int], PLAYERS]
    face_down: Annotated[Span[Int8], PLAYERS * LUCKY_TILES]  # being passed, or set out
    put_down: Annotated[Span[Int8], PLAYERS]  # how many of those lie before each seat
    drawn: Annotated[Span[Int8], PLAYERS]  # from each seat's share of the wall, in a playout
    unasked: int  # the set of seats that may still call the thrown tile
    calling: int  # and of those that have
    winner: int  # of the round
    winning_goal: int
    room: Annotated[Span[View], PLAYERS]


_ROOM_START = State.fields["room"][0]


@kernel
def seat_players(game: State) -> None:
    """Lay the views out in the game's room, as close together as the rules allow."""
    room, stride = bytes_of(game.room), game.table.rules.view_bytes
    game.players, game.size = PLAYERS, _ROOM_START + PLAYERS * stride
    for seat in range(PLAYERS):
        view = game.views[seat] = overlay(View, section(room, seat * stride, stride))
        view.seat, view.table = seat, game.table


@kernel
def notice(view: View, tile: int) -> None:
    """A tile turns up, and may be one that this player passed away."""
    view.passed[tile] -= view.passed[tile] > 0


@kernel
def expose(game: State, seat: int) -> None:
    player, hand = game.table.seats[seat], game.views[seat].hand
    player.exposed, player.hand = True, hand
    copy(player.shown, hand.count)


@kernel
def seat_after(seat: int, steps: int) -> int:
    return (seat + steps) & (PLAYERS - 1)


@kernel
def aim_hand(hand: Hand, rules: Settings, board: int) -> None:
    open_hand(hand, rules.tables)
    for row in range(rules.boards[board].rows):
        aim_at(hand, rules.boards[board].first_goal + row)


def _write_board(entry: Board, board: goals.Board) -> None:
    entry.rows = len(board.rows)
    entry.plain_group = entry.joker_group = [_NO_GROUP] * CODES
    for group in (group for row in board.rows for group in row.groups):
        assert isinstance(group, goals.TileGroup)
        smallest = entry.joker_group if group.jokers else entry.plain_group
        for tile in group.tiles:
            entry.accepts |= 1 << tile
            if group.size >= 2:
                smallest[tile] = min(smallest[tile], group.size)


def settings_of(rules: Rules) -> Settings:
    boards, first_goal = Board.array(len(rules.boards)), 0
    for index, board in enumerate(rules.boards):
        _write_board(Board.at(boards, index), board)
        Board.at(boards, index).first_goal = first_goal
        first_goal += len(board.rows)
    most_rows = rules.goals_at_once
    hands = Hands(rules.natural_copies, RACK_SIZE + 1, most_rows, tuple(boards["rows"].tolist()))
    tables = compile_goals(rules.goals, hands=hands)
    return Settings(
        stock=stock_of(rules.copies),
        tables=tables,
        boards=boards,
        rounds=rules.rounds,
        charleston=rules.charleston,
        view_bytes=view_bytes(View, tables, most_rows),
    )


def new_game(rules: Rules, players: int) -> State:
    game = State()
    game.table.players, game.table.rules = players, settings_of(rules)
    seat_players(game)
    return game
