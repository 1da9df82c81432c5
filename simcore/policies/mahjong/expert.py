"""`expert`: weighs points against distance and live tiles, and reads exposed boards."""

import math

from simcore.cards import JOKER, TILES
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.legal import swap_places
from simcore.games.mahjong.state import PLAYERS, View, seat_after
from simcore.jit import clear, each, kernel, overlay, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.queries import helpful, helps
from simcore.melds.updates import add_card, remove_card
from simcore.policies.hand_value import (
    LEAST_GAIN,
    Appraisal,
    ValueNumbers,
    appraise,
    valuation_of,
    value_kept,
    value_with,
)
from simcore.policies.ranking import Ranking, best_move, best_place, enter


class Numbers(ValueNumbers):
    """In units of the hand's whole value. catalog/numbers.toml has the tuned values."""

    joker: float  # for keeping a joker that no near row has room for
    feed_mahjong: float  # against throwing a tile with which an exposed hand makes mahjong
    call_gain: float  # the growth in value that is worth a call
    call_gain_next: float  # when it is about to draw anyway
    lucky_loss: float  # the value that it gives up to set a tile out


@kernel
def _numbers_of(view: View) -> Numbers:
    return overlay(Numbers, view.own)


@kernel
def _appraise(appraisal: Appraisal, view: View, unseen: Counts) -> float:
    count_unseen(unseen.of, view)
    return appraise(appraisal, view.hand, unseen.of, valuation_of(view))


@kernel
def _score_of_loss(view: View, appraisal: Appraisal, tile: int) -> float:
    return value_kept(appraisal, tile) - _numbers_of(view).joker * (tile == JOKER)


@kernel
def _rank_passes(view: View, ranking: Ranking) -> None:
    appraisal, ranking.count = scratch(Appraisal), 0
    _appraise(appraisal, view, scratch(Counts))
    for tile in each(view.hand.held & TILES):
        enter(ranking, tile, _score_of_loss(view, appraisal, tile))


@kernel
def pass_(view: View) -> int:
    """The tile whose loss costs least value, over all its rows."""
    ranking = scratch(Ranking)
    _rank_passes(view, ranking)
    return best_move(ranking)


@kernel
def lucky(view: View) -> int:
    """Set out the tiles that it has next to no use for."""
    ranking = scratch(Ranking)
    _rank_passes(view, ranking)
    useless = ranking.scores[best_place(ranking)] > 1 - _numbers_of(view).lucky_loss
    return best_move(ranking) if useless else NO_MOVE


@kernel
def swap(view: View) -> int:
    """Swap each of its own tiles for one that it has not seen."""
    table = view.table
    if table.lucky_owner[table.lucky_place] == view.seat:
        for place in each(swap_places(table, view.seat)):
            if table.lucky_owner[place] != view.seat:
                return place
    return NO_MOVE


@kernel
def _rank_throws(view: View, ranking: Ranking, appraisal: Appraisal, enough: float) -> None:
    """It may stop at a tile that scores more than is enough."""
    numbers, winning = _numbers_of(view), scratch(Counts)
    clear(winning)
    for seat in range(PLAYERS):
        if seat != view.seat and view.table.seats[seat].exposed:
            rival = view.table.seats[seat].hand
            for tile in each(helpful(rival, view.hand.held & TILES) if rival.missing == 1 else 0):
                winning.of[tile] += 1
    ranking.count = 0
    for tile in each(view.hand.held):
        score = _score_of_loss(view, appraisal, tile)
        for _ in range(winning.of[tile]):
            score -= numbers.feed_mahjong
        enter(ranking, tile, score)
        if score > enough and min(numbers.joker, numbers.feed_mahjong) >= 0:
            return


@kernel
def throw(view: View) -> int:
    """The tile whose loss costs least value and that gives no exposed hand mahjong."""
    ranking, appraisal = scratch(Ranking), scratch(Appraisal)
    _appraise(appraisal, view, scratch(Counts))
    _rank_throws(view, ranking, appraisal, math.inf)
    return best_move(ranking)


@kernel
def _gains(view: View, appraisal: Appraisal, gain: float) -> bool:
    """Whether the hand's value grows by this share, once it has thrown a tile in return."""
    hand, tile, ranking = view.hand, view.table.thrown, scratch(Ranking)
    enough = appraisal.value * (1 + max(gain, LEAST_GAIN))
    if value_with(appraisal, tile) <= enough:
        return False
    add_card(hand, tile)
    after = appraise(appraisal, hand, appraisal.unseen, valuation_of(view))
    _rank_throws(view, ranking, appraisal, enough / after * (1 + LEAST_GAIN))
    after *= value_kept(appraisal, best_move(ranking))
    remove_card(hand, tile)
    return after > enough


@kernel
def is_worth_calling(view: View, appraisal: Appraisal) -> bool:
    """It uses the appraisal up."""
    hand, table, numbers = view.hand, view.table, _numbers_of(view)
    if hand.missing == 1 and helps(hand, table.thrown):
        return True
    draws_next = seat_after(table.seat, 1) == view.seat
    return _gains(view, appraisal, numbers.call_gain_next if draws_next else numbers.call_gain)


@kernel
def call(view: View) -> int:
    """For mahjong, or when the tile adds enough value over the one that it would throw."""
    appraisal = scratch(Appraisal)
    _appraise(appraisal, view, scratch(Counts))
    return int(is_worth_calling(view, appraisal))
