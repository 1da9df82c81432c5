"""What playouts need of the Phase 10 games: dealing the hidden cards, and scoring the round."""

from simcore.engine.log import NONE
from simcore.games.rummy.hidden import redealer
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.scores import score_round
from simcore.games.rummy.state import NOBODY, State, View, seat_players
from simcore.jit import clear, kernel
from simcore.melds.hand import copy_hand
from simcore.search.playouts import Determinization, Playout, move_player, open_playout
from simcore.search.rummy.rival_hands import sample_hand

_redeal = redealer(sample_hand)


@kernel
def determinize(game: State, view: View, sample: Determinization) -> None:
    """From one seat's view to a whole game that agrees with all that the seat has seen."""
    game.table, game.went_out = view.table, NOBODY
    clear(game.held_back)
    seat_players(game)
    open_playout(game, view, sample)
    copy_hand(game.views[view.seat].hand, view.hand)
    game.views[view.seat].saved = view.saved
    _redeal(game, view.seat, sample.key)


@kernel
def _score(playout: Playout, game: State, seat: int) -> None:
    row = game.rows[seat]
    playout.turns_to_lay = row.turns_to_lay if game.table.seats[seat].laid else NONE
    scored = row.points
    playout.turns_to_complete = game.held_back[seat] or playout.turns_to_lay
    playout.stalled = game.went_out == NOBODY and not game.finished
    score_round(game)
    playout.points = scored if game.table.rules.quickplay else row.points
    for other in range(game.players):  # a phase from outside the rules lasts one round
        game.table.seats[other].declared_offset = 0


play_out_moves = move_player(PROTOCOL, determinize, _score)
