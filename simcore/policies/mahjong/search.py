"""`search`: plays `expert`'s best few moves out on many guesses at the hidden tiles."""

from simcore.jit import kernel, scratch
from simcore.mahjong.state import View
from simcore.policies.mahjong import expert
from simcore.policies.racing import race_moves
from simcore.policies.ranking import Ranking, enter


@kernel
def throw(view: View) -> int:
    """Plays out the likeliest throws."""
    candidates = scratch(Ranking)
    expert.rank_throws(view, candidates)
    return race_moves(view, candidates)


@kernel
def call(view: View) -> int:
    """Plays out calling and letting go, for a tile that it would call or already holds."""
    candidates, favourite = scratch(Ranking), expert.call(view)
    if not favourite and not view.hand.count[view.table.thrown]:
        return 0
    candidates.count = 0
    enter(candidates, favourite, 1.0)
    enter(candidates, 1 - favourite, 0.0)
    return race_moves(view, candidates)
