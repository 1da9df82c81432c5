"""A position: the table that all can see, each seat's view of it, and the whole game."""

from typing import Annotated

from simcore.cards import CODES
from simcore.engine.deck import Stock, stock_of
from simcore.engine.match import Match
from simcore.engine.seat import Seat
from simcore.jit import Int8, Ref, Row, Struct, kernel
from simcore.melds.binding import bind
from simcore.melds.book import Book
from simcore.melds.hand import Hand
from simcore.melds.holding import aim_at, open_hand
from simcore.rules import goals
from simcore.rules.model import MAHJONG_PLAYERS, Rules

CHOICES = ("pass", "lucky", "swap", "throw", "call")
ASK_PASS, ASK_LUCKY, ASK_SWAP, ASK_THROW, ASK_CALL = range(len(CHOICES))

PLAYERS = MAHJONG_PLAYERS
EVERYBODY = (1 << PLAYERS) - 1
LUCKY_TILES = 3
UNKNOWN = NOBODY = -1
_NO_GROUP = 99


class Board(Struct):
    first_goal: int
    rows: int
    accepts: int  # the set of tiles that some space takes
    plain_group: Annotated[Row[Int8], CODES]  # the smallest group of two or more for each tile
    joker_group: Annotated[Row[Int8], CODES]  # and the smallest that allows jokers


class Settings(Struct):
    stock: Stock
    book: Ref[Book]
    boards: Row[Board]
    rounds: int


class Player(Struct):
    """What everybody knows about a player."""

    shown: Annotated[Row[Int8], CODES]  # their tiles, once they have called
    exposed: bool
    set_out: int  # in the lucky pass
    score: int


class Table(Struct):
    dead: Annotated[Row[Int8], CODES]  # thrown and not called, the latest too
    seats: Annotated[Row[Player], PLAYERS]
    rules: Ref[Settings]
    players: int
    seat: int  # whose turn it is, or who threw last
    thrown: int
    turn: int
    hidden: int
    lucky_owner: Annotated[Row[Int8], PLAYERS * LUCKY_TILES]  # who set out the tile in each place
    lucky_place: int  # the place that its player is deciding about


class View(Seat):
    table: Ref[Table]
    boards: Annotated[Row[int], PLAYERS]  # by seat, as far as this player has seen them
    passed: Annotated[Row[Int8], CODES]  # tiles passed away and not seen since
    passed_to: Annotated[Row[Int8], CODES]


class Game(Match):
    table: Table
    views: Annotated[Row[View], PLAYERS]
    boards: Annotated[Row[int], PLAYERS]
    face_down: Annotated[Row[Int8], PLAYERS * LUCKY_TILES]  # being passed, or set out
    winner: int  # of the round
    winning_goal: int
    over: bool


@kernel
def seat_after(seat: int, steps: int) -> int:
    return (seat + steps) & (PLAYERS - 1)


@kernel
def aim_hand(hand: Hand, rules: Settings, board: int) -> None:
    open_hand(hand, rules.book)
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
    stock = stock_of(rules.copies)
    return Settings(stock=stock, book=bind(rules.goals), boards=boards, rounds=rules.rounds)


def new_game(rules: Rules, players: int) -> Game:
    game = Game(players=players)
    game.table.players, game.table.rules = players, settings_of(rules)
    return game
