"""Play one move out to the end of an imagined round, and judge how that went."""

import math

from simcore.engine.records import NONE
from simcore.engine.seat import Strategy
from simcore.engine.trials import Trial
from simcore.jit import each, kernel, scratch
from simcore.rummy.game import points_in
from simcore.rummy.imagining import imagine
from simcore.rummy.moves import discard, draw, skip
from simcore.rummy.state import ASK_DISCARD, ASK_TAKE, Game, View
from simcore.rummy.turn import AT_END, AT_MELD, play_out

_POINTS_PER_PHASE = 250
_WEIGHT_PER_PHASE_AHEAD = 0.5


@kernel
def _standing(game: Game, seat: int) -> float:
    """How well a seat did in the round, in phases or in quickplay points."""
    table, rules = game.table, game.table.rules
    if table.tiebreak:
        return 1.0 if seat == game.went_out else 0.0
    if rules.quickplay:
        return (
            game.scores[seat] + 2.0 * (seat == game.went_out) + rules.target * (game.wins[seat] > 0)
        )
    made = table.seats[seat].laid and not rules.rounds
    return made - points_in(game.views[seat].hand, rules) / _POINTS_PER_PHASE


@kernel
def _merit(game: Game, seat: int) -> float:
    """A seat's standing less its rivals', of whom those ahead count most."""
    rivals = weights = 0.0
    for rival in each(game.table.playing ^ 1 << seat):
        weight = math.exp(_WEIGHT_PER_PHASE_AHEAD * game.table.seats[rival].phase)
        rivals, weights = rivals + weight * _standing(game, rival), weights + weight
    return _standing(game, seat) - rivals / weights


@kernel
def play_trial(view: View, trial: Trial) -> int:
    game, model = scratch(Game), scratch(Strategy)
    imagine(game, model, view, trial.key)
    me, row, rules = game.views[view.seat], game.rows[view.seat], view.table.rules
    if trial.choice == ASK_TAKE:
        draw(game, me, trial.move)
    elif trial.choice == ASK_DISCARD:
        discard(game, me, trial.move)
    else:
        skip(game, me, trial.move)
    play_out(game, AT_MELD if trial.choice == ASK_TAKE else AT_END)
    trial.merit, trial.out = _merit(game, view.seat), row.out
    trial.points = row.points if rules.quickplay else points_in(me.hand, rules)
    trial.turns_to_lay = row.turns_to_lay if me.me.laid else NONE
    return 0
