"""`expert`: the strongest fast player, on public information only."""

import math

from simcore.cards import NATURALS, SKIPS, WILDS
from simcore.engine.faces import numbers_in
from simcore.engine.seat import NO_MOVE
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.legal import can_draw, skippable
from simcore.games.rummy.state import View
from simcore.jit import Int8, Span, each, highest, kernel, outlined, present, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand, copy_hand
from simcore.melds.prospects import backing, drop_dead_layouts
from simcore.melds.queries import helpful, spare
from simcore.melds.updates import add_card, remove_card
from simcore.policies.hand_value import (
    LEAST_GAIN,
    Appraisal,
    appraise,
    valuation_of,
    value_kept,
    value_with,
)
from simcore.policies.ranking import Ranking, best_move, enter
from simcore.policies.rummy import greedy
from simcore.policies.rummy.numbers import numbers_of
from simcore.policies.rummy.reading import (
    danger_of,
    fitting_own_groups,
    lead_of,
    likely_goal,
    near_runs,
    next_player,
    rival_has_laid,
)


@kernel
def _realistic_hand(view: View, sketch: Hand, unseen: Span[Int8]) -> Hand:
    """The seat's hand, or if it waits for a card that is dead, a copy without dead layouts."""
    hand = view.hand
    if hand.is_vast:
        return hand
    wanted, live = helpful(hand, NATURALS), present(unseen)
    if hand.missing == 0 or (wanted & live and not wanted & ~numbers_in(live)):
        return hand
    copy_hand(sketch, hand)
    drop_dead_layouts(sketch, unseen)
    return sketch


@kernel
def rank_victims(view: View, ranking: Ranking) -> None:
    table, numbers, victims = view.table, numbers_of(view), skippable(view)
    ranking.count, distance, seat = 0, 0, view.me.next
    while seat != view.seat:
        rival = table.seats[seat]
        score = lead_of(view, rival) + numbers.skip_laid * rival.laid - numbers.skip_near * distance
        if victims >> seat & 1:
            enter(ranking, seat, score)
        distance, seat = distance + 1, rival.next


@kernel
def skip(view: View) -> int:
    """The leader, and rather one who has yet to lay."""
    ranking = scratch(Ranking)
    rank_victims(view, ranking)
    return best_move(ranking)


@kernel
def _rank_by_table(view: View, ranking: Ranking, cards: int, unseen: Span[Int8]) -> None:
    """Score discards by all that lies outside the phase: points, later hits, the next player."""
    table, numbers = view.table, numbers_of(view)
    shed = (numbers.shed + numbers.shed_late * rival_has_laid(view)) / 10
    near, rival = near_runs(table), next_player(view)
    goal, ranking.count = likely_goal(table, rival), 0
    for card in each(cards):
        score = shed * table.rules.points[card] - danger_of(view, rival, goal, card, unseen)
        score -= numbers.fits_table * (table.wanted >> card & 1)
        enter(ranking, card, score - numbers.near_run * (near >> card & 1))


@kernel
def _rank_discards(view: View, ranking: Ranking, best_only: bool, unseen: Span[Int8]) -> int:
    """Returns the best."""
    numbers = numbers_of(view)
    hand = view.hand if view.me.laid else _realistic_hand(view, scratch(Hand), unseen)
    cards = spare(hand, NATURALS) if hand.goal_count == 1 else hand.held & NATURALS
    _rank_by_table(view, ranking, cards if cards else 1 << greedy.discard(view), unseen)
    if view.me.laid or ranking.count == 1:
        return best_move(ranking)
    appraisal = scratch(Appraisal)
    appraise(appraisal, hand, unseen, valuation_of(view))
    best, most, ceiling = NO_MOVE, -math.inf, 1 + max(-numbers.backing, 0.0)
    for place in range(ranking.count - 1, -1, -1):
        card, score = ranking.moves[place], ranking.scores[place]
        if best_only and score + ceiling <= most:
            continue
        score += value_kept(appraisal, card) - numbers.backing * backing(hand, card)
        ranking.scores[place] = score
        best, most = best if score <= most else card, max(most, score)
    return best


@kernel
def rank_discards(view: View, ranking: Ranking, best_only: bool) -> int:
    unseen = scratch(Counts)
    count_unseen(unseen.of, view)
    return _rank_discards(view, ranking, best_only, unseen.of)


@kernel
def discard(view: View) -> int:
    """Weighs live outs, later hits, points held and what the next player wants."""
    return rank_discards(view, scratch(Ranking), True)


@outlined
def _value_after_turn(view: View, card: int, unseen: Span[Int8]) -> float:
    """With this card taken, and another discarded unless the turn ends some other way."""
    hand, ranking, appraisal = view.hand, scratch(Ranking), scratch(Appraisal)
    add_card(hand, card)
    after = appraise(appraisal, hand, unseen, valuation_of(view))
    if hand.missing and not hand.held & SKIPS:
        after *= value_kept(appraisal, _rank_discards(view, ranking, True, unseen))
    remove_card(hand, card)
    return after


@kernel
def _best_offer(view: View) -> int:
    unseen, numbers, appraisal = scratch(Counts), numbers_of(view), scratch(Appraisal)
    count_unseen(unseen.of, view)
    now = appraise(appraisal, view.hand, unseen.of, valuation_of(view))
    best, most = NO_MOVE, now * (1 + numbers.take_gain)
    for card in each(view.table.offers):
        after = value_with(appraisal, card)
        if after > most and _value_after_turn(view, card, unseen.of) > now * (1 + LEAST_GAIN):
            best, most = card, after
    return best


@kernel
def take_from_pile(view: View) -> int:
    """A card that brings the hand nearer, or that it can hit, else a hidden one."""
    table, hand, offers = view.table, view.hand, view.table.offers
    if offers & WILDS or view.me.laid:
        return greedy.take(view)
    if hand.missing == 0:
        return highest(offers & (table.wanted | fitting_own_groups(hand)))
    return highest(helpful(hand, offers))


@kernel
def take(view: View) -> int:
    """The card that adds most to the hand's value, or that it can hit, else a hidden one."""
    table = view.table
    is_plain = table.offers & WILDS or view.hand.missing == 0 or not table.rules.boneyard
    card = take_from_pile(view) if is_plain else _best_offer(view)
    return card if card != NO_MOVE or can_draw(table) else greedy.take(view)
