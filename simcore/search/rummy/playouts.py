"""Play moves out to the end of the round, and judge how each went."""

from simcore.engine.deck import shuffle_ahead
from simcore.engine.log import NONE
from simcore.engine.loop import round_loop
from simcore.games.rummy.hidden import redealer
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.scores import score_round
from simcore.games.rummy.state import NOBODY, State, View, seat_players
from simcore.jit import clear, copy_start, kernel, scratch
from simcore.melds.hand import copy_hand
from simcore.search.playouts import Determinization, begin_line, follow_line, judge, open_playout
from simcore.search.rummy.rival_hands import sample_hand

_SHUFFLED_DRAWS = 32
_redeal, _play_round = redealer(sample_hand), round_loop(PROTOCOL, follow_line)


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
    shuffle_ahead(game.deck, min(game.deck.left & ~3, _SHUFFLED_DRAWS))


@kernel
def play_out_moves(view: View, sample: Determinization) -> int:
    start, game = scratch(State), scratch(State)
    determinize(start, view, sample)
    for index in range(len(sample.playouts)):
        copy_start(game, start, start.size)
        playout, me, row = sample.playouts[index], game.views[view.seat], game.rows[view.seat]
        begin_line(game, me, playout)
        _play_round(game, playout.choice)
        playout.turns_to_lay, scored = row.turns_to_lay if me.me.laid else NONE, row.points
        playout.turns_to_complete = game.held_back[view.seat] or playout.turns_to_lay
        playout.stalled = game.went_out == NOBODY and not game.finished
        score_round(game)
        playout.points = scored if view.table.rules.quickplay else row.points
        for seat in range(game.players):  # a phase from outside the rules lasts one round
            game.table.seats[seat].detour = 0
        judge(playout, game, view.seat, sample.lookahead)
    return 0
