"""The kernels with which the Phase 10 games fill the protocol."""

from simcore.engine.protocol import Protocol
from simcore.games.rummy import deal, hidden, legal, scores, turn
from simcore.games.rummy.state import CHOICES, State, View

PROTOCOL = Protocol(
    choices=CHOICES,
    state=State,
    view=View,
    begin=scores.begin,
    deal=deal.deal_round,
    list_moves=legal.list_moves,
    apply=turn.apply,
    score=scores.score_round,
    redeal=hidden.redeal,
)
