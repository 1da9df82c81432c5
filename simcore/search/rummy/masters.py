"""`search` in the choices that `learned` leaves to `expert`: its move against the likeliest."""

from simcore.cards import WILDS
from simcore.engine.faces import same_number
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import ASK_DECLARE, ASK_RETRIEVE, ASK_SAVE
from simcore.games.rummy.legal import discardable
from simcore.games.rummy.saving import saved_cards
from simcore.games.rummy.state import View
from simcore.jit import each, kernel, scratch
from simcore.melds.queries import helpful
from simcore.policies.ranking import Ranking, pop_best
from simcore.policies.rummy import expert, masters
from simcore.policies.rummy.reading import colors_matter
from simcore.search.race import Race, add_runner, open_race, run_race

_OTHER_PHASES = 4


@kernel
def _add_cards(view: View, race: Race, choice: int, cards: int) -> None:
    """Enter these cards, but only one of each number unless colours matter."""
    covered, by_number = 0, not colors_matter(view)
    for runner in range(race.runners):
        entered = race.playouts[runner].move
        if entered != NO_MOVE:
            covered |= 1 << entered | same_number(entered) * by_number
    for card in each(cards):
        if not covered >> card & 1:
            add_runner(race, choice, card)
            covered |= same_number(card) * by_number


@kernel
def declare(view: View) -> int:
    """Plays out the likeliest phases."""
    ranked, race = scratch(Ranking), scratch(Race)
    masters.rank_phases(view, ranked)
    open_race(race, ASK_DECLARE, pop_best(ranked))
    for _ in range(min(ranked.count, _OTHER_PHASES)):
        add_runner(race, ASK_DECLARE, pop_best(ranked))
    return run_race(view, race).move


@kernel
def retrieve(view: View) -> int:
    """Plays out leaving the pile, and each saved card that might be of use."""
    race, saved = scratch(Race), saved_cards(view)
    open_race(race, ASK_RETRIEVE, masters.retrieve(view))
    add_runner(race, ASK_RETRIEVE, NO_MOVE)
    _add_cards(view, race, ASK_RETRIEVE, helpful(view.hand, saved) | saved & view.table.wanted)
    return run_race(view, race).move


@kernel
def save(view: View) -> int:
    """Once somebody has laid, plays out saving nothing, a wild, and its discard."""
    race = scratch(Race)
    open_race(race, ASK_SAVE, masters.save(view))
    if view.table.meld_count and discardable(view):
        add_runner(race, ASK_SAVE, NO_MOVE)
        _add_cards(view, race, ASK_SAVE, view.hand.held & WILDS | 1 << expert.discard(view))
    return run_race(view, race).move
