"""`search`: plays `expert`'s best few moves out on many guesses at the hidden cards."""

from simcore.cards import WILDS
from simcore.engine.faces import same_number
from simcore.engine.seat import NO_MOVE
from simcore.jit import each, kernel, scratch
from simcore.melds.queries import helpful
from simcore.policies.racing import race_moves
from simcore.policies.ranking import Ranking, enter, pop_best
from simcore.policies.rummy import expert
from simcore.policies.rummy.reading import goal_guess
from simcore.rummy.moves import can_draw
from simcore.rummy.state import View


@kernel
def take(view: View) -> int:
    """Plays out taking and drawing."""
    table, favourite, candidates = view.table, expert.take(view), scratch(Ranking)
    if table.offers & WILDS:
        return favourite
    candidates.count = 0
    if can_draw(table):
        enter(candidates, NO_MOVE, 3.0 if favourite == NO_MOVE else 2.0)
    useful = table.wanted if view.me.laid else helpful(view.hand, table.offers)
    for card in each(table.offers):
        enter(candidates, card, 3.0 if card == favourite else float(useful >> card & 1))
    return race_moves(view, candidates)


@kernel
def discard(view: View) -> int:
    """Plays out the likeliest discards."""
    ranked, candidates, covered = scratch(Ranking), scratch(Ranking), 0
    expert.rank_discards(view, ranked, False)
    candidates.count = 0
    while ranked.count:
        card = pop_best(ranked)
        if not covered >> card & 1:
            enter(candidates, card, float(-candidates.count))
        if not goal_guess(view.table, view.me).has_color:
            covered |= same_number(card)
    return race_moves(view, candidates)
