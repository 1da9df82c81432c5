"""Play moves out to the end of the round, and judge how each went."""

from simcore.engine.loop import round_loop
from simcore.engine.records import NONE
from simcore.engine.seat import CompiledPolicy, Determinization
from simcore.games.rummy.protocol import PROTOCOL
from simcore.games.rummy.scores import points_in, score_round
from simcore.games.rummy.state import NOBODY, State, View
from simcore.jit import copy_start, kernel, scratch
from simcore.search.playouts import ask_after_first
from simcore.search.rummy.determinization import determinize
from simcore.search.win_chance import chance_to_win

_play_round = round_loop(PROTOCOL, ask_after_first)


@kernel
def play_out_moves(view: View, sample: Determinization) -> int:
    start, game, model = scratch(State), scratch(State), scratch(CompiledPolicy)
    determinize(start, model, view, sample.key)
    for index in range(len(sample.playouts)):
        copy_start(game, start, start.size)
        playout, me, row = sample.playouts[index], game.views[view.seat], game.rows[view.seat]
        me.answer, rules = playout.move, view.table.rules
        _play_round(game, playout.choice)
        playout.points = row.points if rules.quickplay else points_in(me.hand, rules)
        playout.out, playout.turns_to_lay = row.out, row.turns_to_lay if me.me.laid else NONE
        playout.stalled = game.went_out == NOBODY and not game.finished
        score_round(game)
        playout.merit = chance_to_win(view.policy.win_model, game, view.seat)
    return 0
