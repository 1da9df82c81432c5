"""`expert`: weighs points against distance and live tiles, and reads exposed boards."""

from simcore.cards import JOKER, TILES
from simcore.engine.seat import NO_MOVE
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.legal import swap_places
from simcore.games.mahjong.state import PLAYERS, View, aim_hand, seat_after
from simcore.jit import each, kernel, overlay, scratch
from simcore.melds.card_lists import CardList, Counts, cards_of, list_cards
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful, helps
from simcore.melds.updates import add_card, hold, remove_card
from simcore.policies.hand_value import (
    LEAST_GAIN,
    Appraisal,
    ValueWeights,
    appraise,
    value_kept,
)
from simcore.policies.ranking import Ranking, best_move, best_place, enter


class Weights(ValueWeights):
    """In units of the hand's whole value. numbers.toml holds the tuned values."""

    joker: float  # for keeping a joker that no near row has room for
    feed_mahjong: float  # against throwing a tile with which an exposed hand makes mahjong
    call_gain: float  # the growth in value that is worth a call
    call_gain_next: float  # when it is about to draw anyway
    lucky_loss: float  # the value that it gives up to set a tile out


@kernel
def _weights_of(view: View) -> Weights:
    return overlay(Weights, view.policy.numbers)


@kernel
def _appraise(appraisal: Appraisal, view: View, unseen: Counts) -> float:
    count_unseen(unseen.of, view)
    return appraise(appraisal, view.hand, unseen.of, view.policy)


@kernel
def _rank_losses(view: View, ranking: Ranking, tiles: int, appraisal: Appraisal) -> None:
    ranking.count = 0
    for tile in each(tiles):
        enter(
            ranking, tile, value_kept(appraisal, tile) - _weights_of(view).joker * (tile == JOKER)
        )


@kernel
def _rank_passes(view: View, ranking: Ranking) -> None:
    appraisal = scratch(Appraisal)
    _appraise(appraisal, view, scratch(Counts))
    _rank_losses(view, ranking, view.hand.held & TILES, appraisal)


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
    useless = ranking.scores[best_place(ranking)] > 1 - _weights_of(view).lucky_loss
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
def _rank_throws(view: View, ranking: Ranking, appraisal: Appraisal) -> None:
    table, weights, rival, tiles = view.table, _weights_of(view), scratch(Hand), scratch(CardList)
    _rank_losses(view, ranking, view.hand.held, appraisal)
    for seat in range(PLAYERS):
        if seat != view.seat and table.seats[seat].exposed:
            aim_hand(rival, table.rules, view.boards[seat])
            list_cards(tiles, table.seats[seat].shown)
            hold(rival, cards_of(tiles))
            winning = helpful(rival, view.hand.held & TILES) if rival.missing == 1 else 0
            for place in range(ranking.count):
                ranking.scores[place] -= weights.feed_mahjong * (
                    winning >> ranking.moves[place] & 1
                )


@kernel
def rank_throws(view: View, ranking: Ranking) -> None:
    appraisal = scratch(Appraisal)
    _appraise(appraisal, view, scratch(Counts))
    _rank_throws(view, ranking, appraisal)


@kernel
def throw(view: View) -> int:
    """The tile whose loss costs least value and that gives no exposed hand mahjong."""
    ranking = scratch(Ranking)
    rank_throws(view, ranking)
    return best_move(ranking)


@kernel
def gains_by_call(view: View, gain: float) -> bool:
    """Whether the hand's value grows by this share, once it has thrown a tile in return."""
    hand, tile = view.hand, view.table.thrown
    appraisal, unseen, ranking = scratch(Appraisal), scratch(Counts), scratch(Ranking)
    enough = _appraise(appraisal, view, unseen) * (1 + max(gain, LEAST_GAIN))
    add_card(hand, tile)
    after = appraise(appraisal, hand, unseen.of, view.policy)
    if after > enough:
        _rank_throws(view, ranking, appraisal)
        after *= value_kept(appraisal, best_move(ranking))
    remove_card(hand, tile)
    return after > enough


@kernel
def call(view: View) -> int:
    """For mahjong, or when the tile adds enough value over the one that it would throw."""
    hand, table, weights = view.hand, view.table, _weights_of(view)
    if hand.missing == 1 and helps(hand, table.thrown):
        return 1
    draws_next = seat_after(table.seat, 1) == view.seat
    return int(gains_by_call(view, weights.call_gain_next if draws_next else weights.call_gain))
