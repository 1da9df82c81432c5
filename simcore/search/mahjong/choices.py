"""`search`: races `expert`'s move against the next best, on many determinizations."""

from simcore.games.mahjong.state import ASK_CALL, ASK_THROW, View
from simcore.jit import kernel, scratch
from simcore.policies.mahjong import expert
from simcore.policies.ranking import Ranking, pop_best
from simcore.search.race import Race, add_runner, open_race, run_race

_CHALLENGERS = 2


@kernel
def throw(view: View) -> int:
    """Plays out the likeliest throws."""
    ranked, race = scratch(Ranking), scratch(Race)
    expert.rank_throws(view, ranked)
    open_race(race, ASK_THROW, pop_best(ranked))
    for _ in range(min(ranked.count, _CHALLENGERS)):
        add_runner(race, ASK_THROW, pop_best(ranked))
    return run_race(view, race).move


@kernel
def call(view: View) -> int:
    """Plays out calling and letting go, for a tile that would add to its value."""
    race, favourite = scratch(Race), expert.call(view)
    if not favourite and not (
        view.hand.count[view.table.thrown] and expert.gains_by_call(view, 0.0)
    ):
        return 0
    open_race(race, ASK_CALL, favourite)
    add_runner(race, ASK_CALL, 1 - favourite)
    return run_race(view, race).move
