"""How `expert` declares its phase, and uses its save pile."""

from simcore.cards import NATURALS, SKIPS, WILD, WILDS
from simcore.engine.faces import numbers_in
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.saving import saved_cards, saved_copies
from simcore.games.rummy.state import View
from simcore.jit import count_among, each, highest, kernel, overlay, popcount, present, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.prospects import missing_for, outs_for
from simcore.melds.queries import helpful, spare
from simcore.policies.ranking import Ranking, best_move, enter
from simcore.policies.rummy import expert
from simcore.policies.rummy.numbers import Numbers


class MastersNumbers(Numbers):
    foresight: float  # what it is worth to be rid of a slow phase, for each draw that it takes
    give_up: float  # it saves a wild if a rival's cards are fewer than this, times those missing
    spend: float  # it retrieves a card if no more than so many are missing beyond those saved


@kernel
def _numbers(view: View) -> MastersNumbers:
    return overlay(MastersNumbers, view.own)


@kernel
def rank_phases(view: View, ranking: Ranking) -> None:
    hand, numbers, unseen = view.hand, _numbers(view), scratch(Counts)
    count_unseen(unseen.of, view)
    pool, ranking.count = count_among(unseen.of, present(unseen.of)), 0
    for index in range(hand.goal_count):
        pace, missing = view.table.rules.paces[hand.goals[index]], missing_for(hand, index)
        outs = outs_for(hand, index)
        at_hand = (outs & view.table.offers != 0) + (outs & saved_cards(view) & NATURALS != 0)
        at_hand = min(at_hand + saved_copies(view, WILD), missing)
        draws = at_hand + pace.draws[missing - at_hand]
        if missing and outs and not at_hand:
            draws = pool / (count_among(unseen.of, outs) + 1) + pace.draws[missing - 1]
        enter(ranking, hand.goals[index] + 1, numbers.foresight * pace.usual - draws)


@kernel
def declare(view: View) -> int:
    """The phase that its cards make much quicker than it usually is."""
    ranking = scratch(Ranking)
    rank_phases(view, ranking)
    return best_move(ranking)


@kernel
def retrieve(view: View) -> int:
    """A card that it needs, once the pile can finish the phase. A wild only for the last."""
    hand, saved, wilds = view.hand, saved_cards(view), saved_copies(view, WILD)
    useful = helpful(hand, (saved | view.table.offers) & (NATURALS | WILDS)) if hand.missing else 0
    naturals = useful & saved & NATURALS
    at_hand = wilds + popcount(numbers_in(naturals)) // 4
    if useful & view.table.offers or hand.missing > at_hand + _numbers(view).spend:
        return NO_MOVE
    return highest(naturals or useful & saved * (hand.missing <= wilds))


@kernel
def _fewest_held(view: View) -> int:
    """By a rival who has laid."""
    table, fewest = view.table, view.table.rules.hand_size * 2
    for seat in each(table.playing ^ 1 << view.seat):
        rival = table.seats[seat]
        fewest = min(fewest, rival.size) if rival.laid else fewest
    return fewest


@kernel
def save(view: View) -> int:
    """A wild, as its last card or out of a lost hand. With none, a card that it can spare."""
    hand = view.hand
    if hand.held & WILDS:
        is_lost = _fewest_held(view) < _numbers(view).give_up * hand.missing
        return WILD if is_lost or hand.size == 1 else NO_MOVE
    if hand.held & SKIPS:
        return NO_MOVE
    card = expert.discard(view)
    fresh = spare(hand, NATURALS & ~numbers_in(saved_cards(view) & NATURALS))
    return card if fresh >> card & 1 or not fresh else highest(fresh)
