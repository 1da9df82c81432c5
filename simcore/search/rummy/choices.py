"""`search`: races `expert`'s move against the others, on many determinizations."""

from simcore.cards import NATURALS, WILDS
from simcore.engine.faces import same_number
from simcore.engine.seat import NO_MOVE
from simcore.games.rummy.legal import discardable, skippable
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.saving import saved_cards
from simcore.games.rummy.state import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_LAY,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
    View,
)
from simcore.jit import each, kernel, scratch
from simcore.melds.goal_tables import NO_LAYOUT
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout
from simcore.melds.queries import helpful
from simcore.policies.ranking import Ranking, pop_best
from simcore.policies.rummy import expert, greedy, masters, melds
from simcore.policies.rummy.reading import colors_matter
from simcore.search.race import Race, add_runner, open_race, run_race

_LAYOUTS_A_GOAL = 3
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
def take(view: View) -> int:
    """Plays out drawing, and taking the cards on offer, the useful ones first."""
    table, favourite, race = view.table, expert.take(view), scratch(Race)
    if table.offers & WILDS:
        return favourite
    open_race(race, ASK_TAKE, favourite)
    if can_draw(table):
        add_runner(race, ASK_TAKE, NO_MOVE)
    _add_cards(view, race, ASK_TAKE, helpful(view.hand, table.offers) | table.offers & table.wanted)
    _add_cards(view, race, ASK_TAKE, table.offers)
    return run_race(view, race).move


@kernel
def lay(view: View) -> int:
    """Plays out several layouts, and waiting a turn."""
    hand, race = view.hand, scratch(Race)
    open_race(race, ASK_LAY, melds.lay(view))
    add_runner(race, ASK_LAY, NO_MOVE)
    for index in range(hand.goal_count):
        layout = NO_LAYOUT
        for _ in range(_LAYOUTS_A_GOAL):
            layout = next_layout(hand, index, wilds_in(hand), layout)
            if layout == NO_LAYOUT:
                break
            add_runner(race, ASK_LAY, layout)
    return run_race(view, race).move


@kernel
def timing(view: View) -> int:
    """Plays out skipping now, and holding the skip for a turn."""
    if not greedy.timing(view):
        return 0
    race = scratch(Race)
    open_race(race, ASK_SKIP, expert.skip(view))
    add_runner(race, ASK_DISCARD, expert.discard(view))
    return int(run_race(view, race).choice == ASK_SKIP)


@kernel
def skip(view: View) -> int:
    """Plays out skipping each opponent."""
    race = scratch(Race)
    open_race(race, ASK_SKIP, expert.skip(view))
    for victim in each(skippable(view)):
        add_runner(race, ASK_SKIP, victim)
    return run_race(view, race).move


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


@kernel
def discard(view: View) -> int:
    """Plays out the spare cards; once somebody has laid, every card."""
    ranked, race = scratch(Ranking), scratch(Race)
    open_race(race, ASK_DISCARD, expert.rank_discards(view, ranked, False))
    while ranked.count:
        _add_cards(view, race, ASK_DISCARD, 1 << pop_best(ranked))
    if view.table.meld_count:  # the round may end at any turn, and a needed card costs points too
        _add_cards(view, race, ASK_DISCARD, view.hand.held & (NATURALS | WILDS))
    return run_race(view, race).move
