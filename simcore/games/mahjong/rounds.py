"""From round to round: the boards, the deal, the scores and the winner."""

from simcore.cards import JOKER, NO_CARD, RACK_SIZE
from simcore.engine import log
from simcore.engine.deck import deal_cards, restock
from simcore.engine.log import NONE
from simcore.engine.state import (
    Start,
    best_scores,
    close_round,
    count_goal,
    declare_winners,
    note,
    open_game,
    open_round,
)
from simcore.engine.streams import FOR_BOX, RandomStream, address, pick
from simcore.games.hands import deal_to
from simcore.games.mahjong.charleston import open_charleston
from simcore.games.mahjong.state import (
    EVERYBODY,
    MOST_JOKERS,
    NOBODY,
    PLAYERS,
    UNKNOWN,
    State,
    aim_hand,
)
from simcore.games.mahjong.turn import draw
from simcore.jit import Int8, Span, clear, kernel, scratch, section


@kernel
def begin(game: State, start: Start) -> int:
    stream, in_box = scratch(RandomStream), (1 << len(game.table.rules.boards)) - 1
    open_game(game, start)
    address(stream, game.key, 0, FOR_BOX)
    for seat in range(PLAYERS):
        game.boards[seat] = pick(stream, in_box)
        in_box ^= 1 << game.boards[seat]
        for other in range(PLAYERS):
            game.views[seat].boards[other] = UNKNOWN
    return 0


@kernel
def _move_on(boards: Span[int]) -> None:
    boards[0], boards[1], boards[2], boards[3] = boards[3], boards[0], boards[1], boards[2]


@kernel
def _can_all_pass(tiles: Span[Int8]) -> bool:
    most = 0
    for seat in range(PLAYERS):
        jokers = 0
        for index in range(RACK_SIZE):
            jokers += tiles[seat * RACK_SIZE + index] == JOKER
        most = max(most, jokers)
    return most <= MOST_JOKERS


@kernel
def deal_round(game: State) -> int:
    table = game.table
    open_round(game)
    while True:
        restock(game.deck, table.rules.stock)
        tiles = deal_cards(game.deck, PLAYERS * RACK_SIZE)
        if _can_all_pass(tiles) or not table.rules.charleston:
            break
    clear(table.dead)
    clear(table.seats)
    for seat in range(PLAYERS):
        note(game, log.BOARD, seat, NONE, NONE, NONE, game.boards[seat] + 1)
    for seat in range(PLAYERS):
        view = game.views[seat]
        view.boards[seat], table.seats[seat].score = game.boards[seat], game.scores[seat]
        clear(view.passed)
        clear(view.put_down)
        aim_hand(view.hand, table.rules, game.boards[seat])
        deal_to(game, view, section(tiles, seat * RACK_SIZE, RACK_SIZE))
        row = game.rows[seat]
        row.board, row.started = game.boards[seat] + 1, seat == game.starter
    table.seat, table.thrown, table.turn, table.hidden = game.starter, NO_CARD, 0, game.deck.left
    game.winner, table.round, table.starter = NOBODY, game.round, game.starter
    return open_charleston(game) if table.rules.charleston else draw(game, game.starter)


@kernel
def score_round(game: State) -> int:
    if game.winner != NOBODY:
        game.scores[game.winner] += game.rows[game.winner].points
        count_goal(game.log.made, game.winning_goal, 1)
    for seat in range(PLAYERS):
        game.rows[seat].cards_left = RACK_SIZE * (seat != game.winner)
    close_round(game, EVERYBODY, game.winner == NOBODY)
    _move_on(game.boards)
    for seat in range(PLAYERS):
        _move_on(game.views[seat].boards)
    if game.round == game.table.rules.rounds:
        declare_winners(game, best_scores(game, EVERYBODY, 1))
    return 0
