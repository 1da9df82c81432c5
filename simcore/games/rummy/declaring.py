"""`play.declare_phase`: after the deal, each player names the one phase that they may lay."""

from simcore.engine import log
from simcore.engine.log import NONE
from simcore.engine.state import count_goal, note
from simcore.games.rummy.state import Player, Settings, State, View
from simcore.jit import each, kernel
from simcore.melds.updates import aim_alone


@kernel
def phases_left(player: Player, rules: Settings) -> int:
    return ~player.made & ((1 << rules.phases) - 1)


@kernel
def declare(game: State, view: View, phase: int) -> None:
    """The move is the phase's number, from 1."""
    me, row = view.me, game.rows[view.seat]
    for other in each(phases_left(me, game.table.rules) ^ 1 << phase - 1):
        count_goal(game.log.tried, other, -1)  # the deal counted all that were open
    me.has_declared, me.declared_offset = True, phase - 1 - me.phase
    aim_alone(view.hand, view.hand, phase - 1)
    row.phase, row.missing_dealt = phase, view.hand.missing
    note(game, log.DECLARE, view.seat, NONE, NONE, NONE, phase)
