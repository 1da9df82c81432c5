"""What playouts need of mahjong: dealing the hidden tiles, and scoring the round."""

from simcore.engine.log import NONE
from simcore.games.mahjong.choices import ASK_SWAP
from simcore.games.mahjong.hidden import redealer
from simcore.games.mahjong.protocol import PROTOCOL
from simcore.games.mahjong.rounds import score_round
from simcore.games.mahjong.state import (
    EVERYBODY,
    LUCKY_TILES,
    NOBODY,
    PLAYERS,
    UNKNOWN,
    State,
    View,
    seat_players,
)
from simcore.jit import clear, copy, kernel, scratch, section
from simcore.melds.card_lists import CardList, list_cards
from simcore.melds.hand import copy_hand
from simcore.search.mahjong.rival_hands import sample_rivals
from simcore.search.playouts import Determinization, Playout, move_player, open_playout

_redeal = redealer(sample_rivals)


@kernel
def determinize(game: State, view: View, sample: Determinization) -> None:
    """From one seat's view to a whole game that agrees with all that the seat has seen."""
    game.table, game.winner, game.unasked, game.calling = view.table, NOBODY, EVERYBODY, 0
    clear(game.drawn)
    clear(game.put_down)
    seat_players(game)
    open_playout(game, view, sample)
    for seat in range(PLAYERS):
        for owner in range(PLAYERS):
            is_known = owner == seat or game.table.seats[owner].exposed
            game.views[seat].boards[owner] = owner if is_known else UNKNOWN
    me, tiles = game.views[view.seat], scratch(CardList)
    me.boards = view.boards
    me.put_down = view.put_down
    me.passed = view.passed
    me.passed_to = view.passed_to
    copy_hand(me.hand, view.hand)
    if game.choice < ASK_SWAP:  # back to the first seat's turn, with this one's tiles before it
        list_cards(tiles, view.put_down)
        game.put_down[view.seat], game.seat = tiles.size, 0
        copy(section(game.face_down, view.seat * LUCKY_TILES, tiles.size), tiles.cards)
    _redeal(game, view.seat, sample.key)


@kernel
def _score(playout: Playout, game: State, seat: int) -> None:
    row = game.rows[seat]
    playout.points, playout.stalled = row.points, game.winner == NOBODY
    playout.turns_to_lay = playout.turns_to_complete = row.turns if row.out else NONE
    score_round(game)


play_out_moves = move_player(PROTOCOL, determinize, _score)
