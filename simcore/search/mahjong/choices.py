"""`search`: races `expert`'s move against the next best, on many determinizations."""

from simcore.games.mahjong.state import ASK_CALL, ASK_THROW, View
from simcore.jit import kernel, scratch
from simcore.melds.queries import can_spare, helps
from simcore.policies.mahjong import expert, greedy
from simcore.policies.ranking import Ranking, best_move, best_place, pop_best
from simcore.search.race import Race, add_runner, open_race, run_race

_CHALLENGERS = 2
_USELESS = 0.97  # the share of its value that the hand keeps


@kernel
def throw(view: View) -> int:
    """Plays out the likeliest throws, unless it has a tile of next to no use."""
    ranked, race = scratch(Ranking), scratch(Race)
    expert.rank_throws(view, ranked)
    if ranked.scores[best_place(ranked)] > _USELESS and can_spare(view.hand, best_move(ranked)):
        return best_move(ranked)
    open_race(race, ASK_THROW, pop_best(ranked))
    add_runner(race, ASK_THROW, greedy.throw(view))
    for _ in range(min(ranked.count, _CHALLENGERS)):
        add_runner(race, ASK_THROW, pop_best(ranked))
    return run_race(view, race).move


@kernel
def call(view: View) -> int:
    """Plays out calling and letting go, for a tile that would add to its value."""
    race, favourite, hand, tile = scratch(Race), expert.call(view), view.hand, view.table.thrown
    if not favourite and not (
        hand.count[tile] and (helps(hand, tile) or expert.gains_by_call(view, 0.0))
    ):
        return 0
    open_race(race, ASK_CALL, favourite)
    add_runner(race, ASK_CALL, 1 - favourite)
    return run_race(view, race).move
