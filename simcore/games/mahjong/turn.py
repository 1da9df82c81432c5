"""Draws, throws and calls."""

from simcore.cards import JOKER
from simcore.engine import log
from simcore.engine.deck import draw_hidden, shuffle_ahead
from simcore.engine.log import NONE
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.state import note
from simcore.games.mahjong.choices import ASK_CALL, ASK_THROW
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import (
    NOBODY,
    PLAYERS,
    Board,
    State,
    View,
    expose,
    notice,
    seat_after,
)
from simcore.jit import copy, kernel, lowest, rarely
from simcore.limits import MAX_TURNS
from simcore.melds.hand import Hand
from simcore.melds.prospects import missing_for
from simcore.melds.queries import helps
from simcore.melds.updates import add_card, remove_card

_FOR_ANY, _FOR_GROUP, _FOR_MAHJONG = 1, 2, 3


@kernel
def _best_row(hand: Hand) -> int:
    best, most = NONE, 0
    for index in range(hand.goal_count):
        goal = hand.goals[index]
        points = hand.tables.goals[goal].points
        if points > most and missing_for(hand, index) == 0:
            best, most = goal, points
    return best


@kernel
def _declare_mahjong(game: State, view: View) -> int:
    rules, row, goal = game.table.rules, game.rows[view.seat], _best_row(view.hand)
    game.winner, game.winning_goal = view.seat, goal
    row.phase = goal - rules.boards[game.boards[view.seat]].first_goal + 1
    row.points, row.turns_to_lay = rules.tables.goals[goal].points, row.turns
    row.laid = row.out = True
    note(game, log.MAHJONG, view.seat, NONE, NONE, NONE, row.phase)
    return ROUND_OVER


@kernel
def _stall(game: State) -> int:
    note(game, log.STALL, NONE)
    return ROUND_OVER


@kernel
def _show_if_exposed(game: State, view: View) -> None:
    if game.table.seats[view.seat].exposed:
        copy(game.table.seats[view.seat].shown, view.hand.count)


@kernel
def _take_turn(game: State, seat: int, tile: int) -> int:
    view = game.views[seat]
    game.seat = game.table.seat = seat
    game.table.turn += 1
    game.rows[seat].turns += 1
    add_card(view.hand, tile)
    _show_if_exposed(game, view)
    return ASK_THROW if view.hand.missing else _declare_mahjong(game, view)


@kernel
def _draw_own_share(game: State, seat: int) -> int:
    """In a playout every fourth tile is one seat's, so that a call changes nobody's later draws."""
    deck, wall = game.deck, game.deck.left
    shuffle_ahead(deck, deck.unshuffled & ~3)
    for other in range(PLAYERS):
        wall += game.drawn[other]
    while PLAYERS * game.drawn[seat] + seat >= wall:
        seat = seat_after(seat, 1)
    tile = deck.cards[wall - 1 - PLAYERS * game.drawn[seat] - seat]
    game.drawn[seat] += 1
    deck.left -= 1
    return tile


@kernel
def draw(game: State, seat: int) -> int:
    if not game.deck.left:
        return _stall(game)
    tile = _draw_own_share(game, seat) if rarely(game.aligns_draws) else draw_hidden(game.deck)
    game.table.hidden = game.deck.left
    note(game, log.DRAW, seat, tile)
    return _take_turn(game, seat, tile)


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
def _nearest(seats: int, thrower: int) -> int:
    return seat_after(thrower, lowest((seats | seats << PLAYERS) >> thrower))


@kernel
def _winning_caller(game: State) -> int:
    table, calling, winner, highest = game.table, game.calling, NOBODY, 0
    while calling:
        seat = _nearest(calling, table.seat)
        calling ^= 1 << seat
        board = table.rules.boards[game.boards[seat]]
        priority = _priority(game.views[seat].hand, board, table.thrown)
        if priority > highest:
            winner, highest = seat, priority
    return winner


@kernel
def _give_to_caller(game: State, seat: int) -> int:
    table, tile = game.table, game.table.thrown
    table.dead[tile] -= 1
    game.rows[seat].takes += 1
    game.rows[table.seat].discards_taken += 1
    note(game, log.CALL, seat, tile, table.seat)
    if not table.seats[seat].exposed:
        expose(game, seat)
        for other in range(PLAYERS):
            game.views[other].boards[seat] = game.boards[seat]
    return _take_turn(game, seat, tile)


@kernel
def _offer_call(game: State) -> int:
    """Ask the next seat that may call. Once all have answered, the next turn begins."""
    if game.unasked:
        game.seat = _nearest(game.unasked, game.table.seat)
        return ASK_CALL
    if game.calling:
        return _give_to_caller(game, _winning_caller(game))
    return draw(game, seat_after(game.table.seat, 1))


@kernel
def answer_call(game: State, calls: int) -> int:
    game.unasked &= ~(1 << game.seat)
    game.calling |= calls << game.seat
    return _offer_call(game)


@kernel
def throw(game: State, view: View, tile: int) -> int:
    table = game.table
    remove_card(view.hand, tile)
    table.thrown = tile
    table.dead[tile] += 1
    _show_if_exposed(game, view)
    for seat in range(PLAYERS):
        notice(game.views[seat], tile)
    game.rows[view.seat].discards += 1
    note(game, log.DISCARD, view.seat, tile)
    if table.turn == MAX_TURNS:
        return _stall(game)
    game.unasked, game.calling = possible_callers(game), 0
    return _offer_call(game)
