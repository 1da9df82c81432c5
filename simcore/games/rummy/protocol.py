"""The kernels with which the Phase 10 games fill the protocol."""

from simcore.engine.protocol import Protocol
from simcore.games.rummy import deal, hidden, legal, scores, turn
from simcore.games.rummy.choices import CHOICES
from simcore.games.rummy.scoreboard import completed
from simcore.games.rummy.state import State, View, new_game

PROTOCOL = Protocol(
    choices=CHOICES,
    state=State,
    view=View,
    new_game=new_game,
    begin=scores.begin,
    deal=deal.deal_round,
    list_moves=legal.list_moves,
    is_legal=legal.is_legal,
    apply=turn.apply,
    score=scores.score_round,
    redeal=hidden.redealer(hidden.deal_evenly),
    count_unseen=hidden.count_unseen,
    completed=completed,
)
