"""Draws, throws and calls, until a round is over."""

from simcore.cards import JOKER
from simcore.engine import records as log
from simcore.engine.deck import draw_hidden
from simcore.engine.faces import contains
from simcore.engine.match import ask, note, require
from simcore.engine.records import NONE
from simcore.jit import copy, kernel
from simcore.limits import MAX_TURNS
from simcore.mahjong.charleston import notice
from simcore.mahjong.state import (
    ASK_CALL,
    ASK_THROW,
    NOBODY,
    PLAYERS,
    Board,
    Game,
    View,
    seat_after,
)
from simcore.melds.book import NO_LAYOUT
from simcore.melds.hand import Hand, wilds_in
from simcore.melds.holding import add_card, remove_card
from simcore.melds.layouts import next_layout
from simcore.melds.queries import helps

_FOR_ANY, _FOR_GROUP, _FOR_MAHJONG = 1, 2, 3


@kernel
def _best_row(hand: Hand) -> int:
    best, most = NONE, 0
    for index in range(hand.goal_count):
        goal = hand.goals[index]
        points = hand.book.goals[goal].points
        if points > most and next_layout(hand, goal, wilds_in(hand), NO_LAYOUT) != NO_LAYOUT:
            best, most = goal, points
    return best


@kernel
def _declare_mahjong(game: Game, view: View) -> None:
    rules, row, goal = game.table.rules, game.rows[view.seat], _best_row(view.hand)
    game.winner, game.winning_goal, game.over = view.seat, goal, True
    row.phase = goal - rules.boards[game.boards[view.seat]].first_goal + 1
    row.points, row.turns_to_lay = rules.book.goals[goal].points, row.turns
    row.laid = row.out = True
    note(game, log.MAHJONG, view.seat, NONE, NONE, NONE, row.phase)


@kernel
def _stall(game: Game) -> None:
    game.over = True
    note(game, log.STALL, NONE)


@kernel
def throw(game: Game, view: View, tile: int) -> None:
    require(contains(view.hand.held, tile))
    table = game.table
    remove_card(view.hand, tile)
    table.thrown = tile
    table.dead[tile] += 1
    if table.seats[view.seat].exposed:
        copy(table.seats[view.seat].shown, view.hand.count)
    for seat in range(PLAYERS):
        notice(game.views[seat], tile)
    game.rows[view.seat].discards += 1
    note(game, log.DISCARD, view.seat, tile)
    if table.turn == MAX_TURNS:
        _stall(game)


@kernel
def _take_turn(game: Game, seat: int, tile: int) -> None:
    view = game.views[seat]
    game.table.seat = seat
    game.table.turn += 1
    game.rows[seat].turns += 1
    add_card(view.hand, tile)
    if view.hand.missing == 0:
        _declare_mahjong(game, view)
    else:
        throw(game, view, ask(game, view, ASK_THROW))


@kernel
def _priority(hand: Hand, board: Board, tile: int) -> int:
    if hand.missing == 1 and helps(hand, tile):
        return _FOR_MAHJONG
    copies = hand.count[tile] + 1
    fills = (
        copies >= board.plain_group[tile] or copies + hand.count[JOKER] >= board.joker_group[tile]
    )
    return _FOR_GROUP if fills else _FOR_ANY


@kernel
def _winning_caller(game: Game, decided: int, calling: int) -> int:
    """Ask everybody who may call the thrown tile, but for the seats that have `decided`."""
    table, tile, winner, highest = game.table, game.table.thrown, NOBODY, 0
    for steps in range(1, PLAYERS):
        seat = seat_after(table.seat, steps)
        view, board = game.views[seat], table.rules.boards[game.boards[seat]]
        if not board.accepts >> tile & 1:
            continue
        calls = calling >> seat & 1 if decided >> seat & 1 else ask(game, view, ASK_CALL)
        require(0 <= calls <= 1)
        priority = _priority(view.hand, board, tile) if calls else 0
        if priority > highest:
            winner, highest = seat, priority
    return winner


@kernel
def _give_to_caller(game: Game, seat: int) -> None:
    table, tile, hand = game.table, game.table.thrown, game.views[seat].hand
    table.dead[tile] -= 1
    game.rows[seat].takes += 1
    game.rows[table.seat].discards_taken += 1
    note(game, log.CALL, seat, tile, table.seat)
    if not table.seats[seat].exposed:
        table.seats[seat].exposed = True
        for other in range(PLAYERS):
            game.views[other].boards[seat] = game.boards[seat]
    copy(table.seats[seat].shown, hand.count)


@kernel
def play_out(game: Game, decided: int, calling: int) -> None:
    """Play to the end of the round from just after a throw, on which some may have `decided`."""
    table = game.table
    while not game.over:
        seat, tile = _winning_caller(game, decided, calling), table.thrown
        if seat != NOBODY:
            _give_to_caller(game, seat)
        elif game.deck.left:
            seat, tile = seat_after(table.seat, 1), draw_hidden(game.deck)
            table.hidden = game.deck.left
            note(game, log.DRAW, seat, tile)
        else:
            _stall(game)
            break
        _take_turn(game, seat, tile)
        decided = 0
