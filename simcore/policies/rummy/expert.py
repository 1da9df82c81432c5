"""`expert`: a strong player that is made by hand, on public information only."""

import math

from simcore.cards import NATURALS, SKIPS, WILDS
from simcore.engine.faces import numbers_in, same_number
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.hidden import count_unseen
from simcore.games.rummy.legal import skippable
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.state import View
from simcore.jit import Int8, Span, each, highest, kernel, lowest, outlined, present, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand, copy_hand
from simcore.melds.prospects import Backers, backing, drop_dead_layouts, find_backers
from simcore.melds.queries import helpful, spare
from simcore.melds.updates import add_card, remove_card
from simcore.policies.hand_value import (
    LEAST_GAIN,
    Appraisal,
    appraise,
    appraise_in_line,
    nearest_outs,
    valuation_of,
    value_kept,
    value_kept_spare,
    value_with,
)
from simcore.policies.ranking import Ranking, best_move, enter
from simcore.policies.rummy import greedy
from simcore.policies.rummy.numbers import numbers_of
from simcore.policies.rummy.reading import (
    Threat,
    colors_matter,
    danger_of,
    fitting_own_groups,
    lead_of,
    near_runs,
    rival_has_laid,
    size_up,
)


@kernel
def skip(view: View) -> int:
    """The leader, and rather one who has yet to lay."""
    ranking = scratch(Ranking)
    table, numbers, victims = view.table, numbers_of(view), skippable(view)
    ranking.count, distance, seat = 0, 0, view.me.next
    while seat != view.seat:
        rival = table.seats[seat]
        score = lead_of(view, rival) + numbers.skip_laid * rival.laid - numbers.skip_near * distance
        if victims >> seat & 1:
            enter(ranking, seat, score)
        distance, seat = distance + 1, rival.next
    return best_move(ranking)


@kernel
def _appraise_realistically(
    appraisal: Appraisal, view: View, sketch: Hand, unseen: Span[Int8]
) -> Hand:
    """The seat's hand, or if it waits for a card that is dead, a copy without dead layouts."""
    hand, live = view.hand, present(unseen)
    appraise_in_line(appraisal, hand, unseen, valuation_of(view))
    wanted = nearest_outs(appraisal) & NATURALS
    if hand.is_vast or hand.missing == 0 or (wanted & live and not wanted & ~numbers_in(live)):
        return hand
    copy_hand(sketch, hand)
    drop_dead_layouts(sketch, unseen)
    appraise(appraisal, sketch, unseen, valuation_of(view))
    return sketch


@kernel
def _best_discard(view: View, unseen: Span[Int8]) -> int:
    """By the points, later hits and the next player; before laying, by the phase too."""
    table, numbers, hand, has_laid = view.table, numbers_of(view), view.hand, view.me.laid
    appraisal, backers, threat = scratch(Appraisal), scratch(Backers), scratch(Threat)
    if not has_laid:
        hand = _appraise_realistically(appraisal, view, scratch(Hand), unseen)
    cards = spare(hand, NATURALS) if hand.goal_count == 1 else hand.held & NATURALS
    cards = cards if cards else 1 << greedy.discard(view)
    if not cards & (cards - 1):
        return lowest(cards)
    size_up(threat, view)
    find_backers(backers, hand)
    shed, near = (numbers.shed + numbers.shed_late * rival_has_laid(view)) / 10, near_runs(table)
    best, most, ceiling = NO_MOVE, -math.inf, 1 + max(-numbers.backing, 0.0)
    are_alike = not colors_matter(view) and near == numbers_in(near)
    while cards:
        card = highest(cards)
        cards &= ~(same_number(card) if are_alike else 1 << card)
        score = shed * table.rules.points[card] - danger_of(threat, card, unseen)
        score -= numbers.fits_table * (table.wanted >> card & 1)
        score -= numbers.near_run * (near >> card & 1)
        if not has_laid:
            if hand.goal_count > 1 and score + ceiling <= most:
                continue
            score -= numbers.backing * backing(backers, card)
            if score + 1 <= most:
                continue
            is_spare = hand.goal_count == 1
            score += value_kept_spare(appraisal, card) if is_spare else value_kept(appraisal, card)
        best, most = best if score <= most else card, max(most, score)
    return best


@kernel
def discard(view: View) -> int:
    """Weighs live outs, later hits, points held and what the next player wants."""
    unseen = scratch(Counts)
    count_unseen(unseen.of, view)
    return _best_discard(view, unseen.of)


@outlined
def _value_after_turn(view: View, card: int, unseen: Span[Int8]) -> float:
    """With this card taken, and another discarded unless the turn ends some other way."""
    hand, appraisal = view.hand, scratch(Appraisal)
    add_card(hand, card)
    after = appraise(appraisal, hand, unseen, valuation_of(view))
    if hand.missing and not hand.held & SKIPS:
        after *= value_kept(appraisal, _best_discard(view, unseen))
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
