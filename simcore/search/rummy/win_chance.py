"""A seat's chance to win the game, as it stands when a round has been played out.

Where the game goes on, the chances are a softmax of the seats' standings. docs/strategy.md says
how its constants were fitted.
"""

import math

from simcore.cards import natural
from simcore.games.rummy.scores import moves_on, points_in
from simcore.games.rummy.state import Settings, State
from simcore.jit import each, kernel

_LOW, _HIGH = natural(1, 0), natural(10, 0)
_DECIDED = 1e3  # so steep that the best standing takes all, and equals share
_MORE_THAN_ANY_SCORE = 10**7
_LOST_HAND_IN_PHASES = 2.2  # against one rival; less against several, as fewer games are close
_LOST_HAND_IN_LAST_ROUND = 2.4
_QUICKPLAY_POINT = 0.64


@kernel
def _phases_left(game: State, seat: int) -> int:
    player = game.table.seats[seat]
    return game.table.rules.phases - player.phase - moves_on(player, game.table.rules)


@kernel
def _lost_hand(rules: Settings) -> float:
    """The points for ten numbered cards, which is the scale of any scoring."""
    return max(7.5 * rules.points[_LOW] + 2.5 * rules.points[_HIGH], 1.0)


@kernel
def _still_to_go(game: State) -> int:
    """The rounds, or the leader's phases or points, between here and the end."""
    table, rules = game.table, game.table.rules
    if table.tiebreak:
        return 0
    for seat in each(table.playing if rules.score_limit else 0):
        if game.scores[seat] + points_in(game.views[seat].hand, rules) >= rules.score_limit:
            return 0
    if rules.rounds:
        return rules.rounds - table.round - 1
    least = rules.target if rules.quickplay else rules.phases
    for seat in each(table.playing):
        left = rules.target - game.scores[seat] if rules.quickplay else _phases_left(game, seat)
        least = min(least, max(left, 0))
    return least


@kernel
def _standing(game: State, seat: int, to_go: int) -> float:
    table, rules = game.table, game.table.rules
    if table.tiebreak:
        return _DECIDED * (seat == game.went_out)
    if rules.quickplay:
        return game.scores[seat] * (_QUICKPLAY_POINT / math.sqrt(to_go) if to_go else _DECIDED)
    score = game.scores[seat] + points_in(game.views[seat].hand, rules)
    if not to_go:
        return -_DECIDED * (
            score + _MORE_THAN_ANY_SCORE * _phases_left(game, seat) * (not rules.rounds)
        )
    if rules.rounds:
        return -_LOST_HAND_IN_LAST_ROUND * score / _lost_hand(rules) / math.sqrt(to_go)
    in_phases = _LOST_HAND_IN_PHASES / (table.players - 1) * score / _lost_hand(rules)
    return -(_phases_left(game, seat) + in_phases) / to_go


@kernel
def chance_to_win(game: State, seat: int) -> float:
    to_go = _still_to_go(game)
    own, odds = _standing(game, seat, to_go), 1.0
    for rival in each(game.table.playing ^ 1 << seat):
        odds += math.exp(_standing(game, rival, to_go) - own)
    return 1 / odds
