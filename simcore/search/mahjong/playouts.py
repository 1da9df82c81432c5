"""Play moves out to the end of the round, and judge how each went."""

from simcore.engine.loop import round_loop
from simcore.engine.records import NONE
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.protocol import PROTOCOL
from simcore.games.mahjong.rounds import score_round
from simcore.games.mahjong.state import ASK_CALL, NOBODY, State, View
from simcore.jit import copy_start, kernel, scratch
from simcore.search.mahjong.determinization import determinize
from simcore.search.playouts import Determinization, begin_line, follow_line, judge

_play_round = round_loop(PROTOCOL, follow_line)


@kernel
def play_out_moves(view: View, sample: Determinization) -> int:
    start, game = scratch(State), scratch(State)
    determinize(start, view, sample)
    for index in range(len(sample.playouts)):
        copy_start(game, start, start.size)
        playout, row = sample.playouts[index], game.rows[view.seat]
        begin_line(game, game.views[view.seat], playout)
        if playout.choice == ASK_CALL:
            game.unasked, game.calling = possible_callers(game), 0
        _play_round(game, playout.choice)
        playout.points, playout.stalled = row.points, game.winner == NOBODY
        playout.turns_to_lay = row.turns if row.out else NONE
        score_round(game)
        judge(playout, game, view.seat, sample.lookahead)
    return 0
