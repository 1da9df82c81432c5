"""What a seat cannot see, and dealing it afresh."""

from collections.abc import Callable

from simcore.cards import JOKER
from simcore.engine.deck import draw_hidden, refill
from simcore.engine.state import rekey
from simcore.engine.streams import pick
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_PASS
from simcore.games.mahjong.legal import possible_callers
from simcore.games.mahjong.state import (
    LUCKY_TILES,
    MOST_JOKERS,
    PLAYERS,
    UNKNOWN,
    State,
    View,
    aim_hand,
)
from simcore.jit import Int8, Span, UInt64, clear, copy, kernel, kernel_for, scratch, subtract
from simcore.melds.card_lists import CardList, Counts, append, cards_of
from simcore.melds.updates import hold


@kernel
def count_unseen(unseen: Span[Int8], view: View) -> None:
    table = view.table
    copy(unseen, table.rules.stock.copies)
    subtract(unseen, table.dead)
    subtract(unseen, view.hand.count)
    for seat in range(PLAYERS):
        if seat != view.seat:
            subtract(unseen, table.seats[seat].shown)


@kernel
def _sample_boards(game: State, view: View) -> None:
    """Give each seat whose board this one has not seen another from the box."""
    in_box = (1 << len(view.table.rules.boards)) - 1
    for seat in range(PLAYERS):
        in_box &= ~(1 << view.boards[seat]) if view.boards[seat] != UNKNOWN else -1
    for seat in range(PLAYERS):
        known = view.boards[seat]
        game.boards[seat] = known if known != UNKNOWN else pick(game.deck.stream, in_box)
        in_box &= ~(1 << game.boards[seat])


@kernel
def take_up(game: State, seat: int, tiles: CardList) -> None:
    aim_hand(game.views[seat].hand, game.table.rules, game.boards[seat])
    hold(game.views[seat].hand, cards_of(tiles))


@kernel
def _is_face_down(game: State, place: int) -> bool:
    return place % LUCKY_TILES < game.put_down[place // LUCKY_TILES]


@kernel
def deal_evenly(game: State, seat: int, unseen: Span[Int8]) -> bool:
    """False if this deal could not have come about."""
    tiles, possible = scratch(CardList), True
    refill(game.deck, unseen)
    for place in range(PLAYERS * LUCKY_TILES):
        if _is_face_down(game, place) and game.table.lucky_owner[place] != seat:
            game.face_down[place] = draw_hidden(game.deck)
            possible &= game.face_down[place] != JOKER
    for other in range(PLAYERS):
        hand, tiles.size = game.views[other].hand, 0
        if other != seat and not game.table.seats[other].exposed:
            for _ in range(hand.size):
                append(tiles, draw_hidden(game.deck))
            take_up(game, other, tiles)
            is_passing = game.choice == ASK_PASS or game.choice == ASK_LUCKY
            possible &= hand.missing > 0 and not (is_passing and hand.count[JOKER] > MOST_JOKERS)
    return possible


def redealer(deal_rivals: Callable[..., bool]) -> Callable[[State, int, UInt64], int]:
    """The protocol's `redeal`, for some kernel that does as `deal_evenly`."""

    @kernel_for(deal_rivals)
    def redeal(game: State, seat: int, key: UInt64) -> int:
        view, unseen = game.views[seat], scratch(Counts)
        rekey(game, seat, key)
        _sample_boards(game, view)
        is_rivals_call = game.choice == ASK_CALL and game.seat != seat
        while is_rivals_call and not possible_callers(game) >> game.seat & 1:
            _sample_boards(game, view)
        count_unseen(unseen.of, view)
        subtract(unseen.of, view.put_down)
        while not deal_rivals(game, seat, unseen.of):
            pass
        for other in range(PLAYERS):
            rival = game.views[other]
            clear(rival.put_down)
            if other != seat:
                clear(rival.passed)
            for owner in range(PLAYERS):
                if rival.boards[owner] != UNKNOWN:
                    rival.boards[owner] = game.boards[owner]
        for place in range(PLAYERS * LUCKY_TILES):
            if _is_face_down(game, place):
                game.views[game.table.lucky_owner[place]].put_down[game.face_down[place]] += 1
        if game.choice == ASK_CALL:  # what the others have answered is hidden too
            game.unasked = possible_callers(game) & (game.unasked | ~(1 << seat))
            game.calling &= 1 << seat
        return game.choice

    return redeal
