"""Plain discard rules, each with one idea, for comparison."""

import math

from simcore.cards import NATURALS, WILD
from simcore.engine.faces import same_color, same_number
from simcore.engine.streams import pick
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.state import View
from simcore.jit import each, highest, kernel, lowest, overlay, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.prospects import Backers, backing, find_backers
from simcore.melds.queries import spare
from simcore.policies.hand_value import Appraisal, appraise, valuation_of, value_kept
from simcore.policies.ranking import Ranking, best_move, enter
from simcore.policies.rummy import greedy
from simcore.policies.rummy.reading import likely_goal
from simcore.solitaire.lookup import Solutions, turns_without


@kernel
def _spare_naturals(view: View) -> int:
    """Those that leave `missing` as it is, or failing that the one card that greedy throws."""
    cards = spare(view.hand, NATURALS)
    return cards if cards else 1 << greedy.discard(view)


@kernel
def any_natural(view: View) -> int:
    """Any natural, needed or not."""
    naturals = view.hand.held & NATURALS
    return pick(view.stream, naturals) if naturals else WILD


@kernel
def highest_card(view: View) -> int:
    """The highest natural, needed or not."""
    naturals = view.hand.held & NATURALS
    return highest(naturals) if naturals else WILD


@kernel
def lowest_spare(view: View) -> int:
    """The lowest natural whose loss does not raise `missing`."""
    return lowest(_spare_naturals(view))


@kernel
def any_spare(view: View) -> int:
    """Any natural whose loss does not raise `missing`."""
    return pick(view.stream, _spare_naturals(view))


@kernel
def least_useful(view: View) -> int:
    """The spare natural whose loss costs the fewest live outs, then fewest next-best layouts."""
    if view.me.laid:
        return greedy.discard(view)
    ranking, unseen, appraisal = scratch(Ranking), scratch(Counts), scratch(Appraisal)
    count_unseen(unseen.of, view)
    appraise(appraisal, view.hand, unseen.of, valuation_of(view))
    ranking.count, backers = 0, scratch(Backers)
    find_backers(backers, view.hand)
    for card in each(_spare_naturals(view)):
        enter(ranking, card, value_kept(appraisal, card) - 1e-6 * backing(backers, card))
    return best_move(ranking)


@kernel
def defensive(view: View) -> int:
    """The highest spare natural that the next player cannot hit and has not been taking."""
    rival, cards = view.table.seats[view.me.next], _spare_naturals(view)
    risky, goal = view.table.wanted * rival.laid, likely_goal(view.table, rival)
    for card in each(0 if rival.laid else rival.taken & NATURALS):
        risky |= same_number(card) * goal.has_set | same_color(card) * goal.has_color
    return highest(cards & ~risky if cards & ~risky else cards)


@kernel
def solved(view: View) -> int:
    """The natural that optimal solitaire play throws; as greedy where no table applies."""
    hand, solutions, ranking = view.hand, overlay(Solutions, view.own), scratch(Ranking)
    ranking.count = 0
    for card in each(hand.held & NATURALS):
        fewest = math.inf
        for index in range(hand.goal_count):
            fewest = min(fewest, turns_without(solutions, hand, hand.goals[index], card))
        if fewest < math.inf:
            enter(ranking, card, -fewest)
    return best_move(ranking) if ranking.count else greedy.discard(view)
