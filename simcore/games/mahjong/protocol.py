"""The kernels with which mahjong fills the protocol."""

from simcore.engine.protocol import Protocol
from simcore.games.mahjong import charleston, hidden, legal, rounds, turn
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_PASS, ASK_THROW, CHOICES
from simcore.games.mahjong.scoreboard import completed
from simcore.games.mahjong.state import State, View, new_game
from simcore.jit import kernel


@kernel
def apply(game: State, choice: int, move: int) -> int:
    view = game.views[game.seat]
    if choice == ASK_THROW:
        return turn.throw(game, view, move)
    if choice == ASK_CALL:
        return turn.answer_call(game, move)
    if choice == ASK_PASS:
        return charleston.pass_tile(game, view, move)
    if choice == ASK_LUCKY:
        return charleston.set_out(game, view, move)
    return charleston.swap(game, move)


PROTOCOL = Protocol(
    choices=CHOICES,
    state=State,
    view=View,
    new_game=new_game,
    begin=rounds.begin,
    deal=rounds.deal_round,
    list_moves=legal.list_moves,
    is_legal=legal.is_legal,
    apply=apply,
    score=rounds.score_round,
    redeal=hidden.redealer(hidden.deal_evenly),
    count_unseen=hidden.count_unseen,
    completed=completed,
)
