"""A whole game: boards, the deal, rounds and the winner."""

from simcore.cards import JOKER, RACK_SIZE
from simcore.engine import records as log
from simcore.engine.deck import deal_cards, restock
from simcore.engine.dice import FOR_BOX, Dice, address, pick
from simcore.engine.match import (
    best_scores,
    close_round,
    deal_to,
    declare_winners,
    note,
    open_round,
)
from simcore.engine.records import NONE
from simcore.jit import Int8, Row, clear, kernel, scratch, section
from simcore.mahjong.charleston import charleston
from simcore.mahjong.state import EVERYBODY, NOBODY, PLAYERS, UNKNOWN, Game, aim_hand, seat_after
from simcore.mahjong.turn import play_out

_MOST_JOKERS = 4  # with more, a hand has no three tiles to pass


@kernel
def link_view(game: Game, seat: int) -> None:
    game.views[seat].seat, game.views[seat].table = seat, game.table


@kernel
def _hand_out_boards(game: Game) -> None:
    dice, in_box = scratch(Dice), (1 << len(game.table.rules.boards)) - 1
    address(dice, game.key, 0, FOR_BOX)
    for seat in range(PLAYERS):
        game.boards[seat] = pick(dice, in_box)
        in_box ^= 1 << game.boards[seat]
        link_view(game, seat)
        for other in range(PLAYERS):
            game.views[seat].boards[other] = UNKNOWN


@kernel
def _move_on(boards: Row[int]) -> None:
    boards[0], boards[1], boards[2], boards[3] = boards[3], boards[0], boards[1], boards[2]


@kernel
def _can_all_pass(tiles: Row[Int8]) -> bool:
    most = 0
    for seat in range(PLAYERS):
        jokers = 0
        for index in range(RACK_SIZE):
            jokers += tiles[seat * RACK_SIZE + index] == JOKER
        most = max(most, jokers)
    return most <= _MOST_JOKERS


@kernel
def _deal_round(game: Game, starter: int) -> None:
    table = game.table
    open_round(game)
    while True:
        restock(game.deck, table.rules.stock)
        tiles = deal_cards(game.deck, PLAYERS * RACK_SIZE)
        if _can_all_pass(tiles):
            break
    clear(table.dead)
    clear(table.seats)
    for seat in range(PLAYERS):
        note(game, log.BOARD, seat, NONE, NONE, NONE, game.boards[seat] + 1)
    for seat in range(PLAYERS):
        view = game.views[seat]
        view.boards[seat], table.seats[seat].score = game.boards[seat], game.scores[seat]
        clear(view.passed)
        aim_hand(view.hand, table.rules, game.boards[seat])
        deal_to(game, view, section(tiles, seat * RACK_SIZE, RACK_SIZE))
        game.rows[seat].board, game.rows[seat].started = game.boards[seat] + 1, seat == starter
    # As if the seat before the starter had thrown a joker, which nobody can call.
    table.seat, table.thrown = seat_after(starter, -1), JOKER
    table.turn, table.hidden = 0, game.deck.left
    game.winner, game.over = NOBODY, False


@kernel
def play_game(game: Game) -> int:
    _hand_out_boards(game)
    while game.round < game.table.rules.rounds:
        starter = seat_after(0, game.round)
        _deal_round(game, starter)
        charleston(game, starter)
        play_out(game, 0, 0)
        if game.winner != NOBODY:
            game.scores[game.winner] += game.rows[game.winner].points
            game.log.made[game.winning_goal] += 1
        close_round(game, EVERYBODY, game.winner == NOBODY)
        _move_on(game.boards)
        for seat in range(PLAYERS):
            _move_on(game.views[seat].boards)
    declare_winners(game, best_scores(game, EVERYBODY, 1))
    return 0
