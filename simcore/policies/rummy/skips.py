"""Plain rules for whom to skip, and when."""

from simcore.cards import NATURALS, NO_CARD
from simcore.games.rummy.legal import skippable
from simcore.games.rummy.state import View
from simcore.jit import each, highest, kernel, scratch
from simcore.melds.queries import highest_spare
from simcore.policies.ranking import Ranking, best_move, enter
from simcore.policies.rummy import greedy


@kernel
def _victims_last_first(view: View, ranking: Ranking) -> None:
    """Ties in a ranking go to the last entry, which this makes the next player."""
    victims, ranking.count = skippable(view), 0
    for _ in each(victims):
        earlier = victims & ((1 << view.seat) - 1)
        seat = highest(earlier if earlier else victims)
        enter(ranking, seat, 0.0)
        victims ^= 1 << seat


@kernel
def previous(view: View) -> int:
    """The player before."""
    ranking = scratch(Ranking)
    _victims_last_first(view, ranking)
    return ranking.moves[0]


@kernel
def leader(view: View) -> int:
    """The opponent on the highest phase, and then with the best score."""
    ranking, rules = scratch(Ranking), view.table.rules
    _victims_last_first(view, ranking)
    for place in range(ranking.count):
        rival = view.table.seats[ranking.moves[place]]
        ranking.scores[place] = rival.score if rules.quickplay else 1e7 * rival.phase - rival.score
    return best_move(ranking)


@kernel
def closest(view: View) -> int:
    """The opponent with the fewest cards, who is nearest to going out."""
    ranking = scratch(Ranking)
    _victims_last_first(view, ranking)
    for place in range(ranking.count):
        ranking.scores[place] = -view.table.seats[ranking.moves[place]].size
    return best_move(ranking)


@kernel
def hold(view: View) -> int:
    """Keep a skip until somebody has laid, or no natural is spare."""
    is_time = view.table.meld_count > 0 or highest_spare(view.hand, NATURALS) == NO_CARD
    return greedy.timing(view) if is_time else 0
