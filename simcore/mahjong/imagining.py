"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from typing import Annotated

from simcore.cards import NO_CARD, RACK_SIZE, TILES
from simcore.engine.counts import CardList, Counts, append, cards_of, list_cards
from simcore.engine.deck import Deck, draw_hidden, put_back, refill
from simcore.engine.dice import FOR_DECK, address, pick
from simcore.engine.seat import Strategy, adopt
from simcore.engine.trials import open_daydream
from simcore.jit import (
    Int8,
    Row,
    Struct,
    UInt64,
    clear,
    copy,
    each,
    kernel,
    present,
    scratch,
    subtract,
)
from simcore.mahjong.game import link_view
from simcore.mahjong.state import NOBODY, PLAYERS, UNKNOWN, Game, View, aim_hand
from simcore.melds.holding import add_card, hold, remove_card
from simcore.melds.queries import highest_spare

_CHARLESTON_DRAWS = 3  # about what the passes do for a hand


@kernel
def count_unseen(unseen: Row[Int8], view: View) -> None:
    table = view.table
    copy(unseen, table.rules.stock.copies)
    subtract(unseen, table.dead)
    subtract(unseen, view.hand.count)
    for seat in range(PLAYERS):
        if seat != view.seat:
            subtract(unseen, table.seats[seat].shown)


@kernel
def _guess_boards(game: Game, view: View) -> None:
    in_box = (1 << len(view.table.rules.boards)) - 1
    for seat in range(PLAYERS):
        in_box &= ~(1 << view.boards[seat]) if view.boards[seat] != UNKNOWN else -1
    for seat in range(PLAYERS):
        known = view.boards[seat]
        game.boards[seat] = known if known != UNKNOWN else pick(game.deck.dice, in_box)
        in_box &= ~(1 << game.boards[seat])


@kernel
def _list_known(tiles: CardList, unseen: Row[Int8], view: View, seat: int) -> None:
    """What a seat is known to hold, or was passed by the viewer and has not been seen since."""
    player = view.table.seats[seat]
    list_cards(tiles, view.hand.count if seat == view.seat else player.shown)
    for tile in each(0 if seat == view.seat or player.exposed else present(view.passed)):
        if view.passed_to[tile] == seat:
            for _ in range(min(view.passed[tile], unseen[tile])):
                append(tiles, tile)
                unseen[tile] -= 1


@kernel
def _guess_hand(view: View, tiles: CardList, pool: Deck) -> None:
    """Complete a hidden hand, and improve it as its turns so far would have."""
    hand, unknown = view.hand, TILES
    for index in range(tiles.size):
        unknown &= ~(1 << tiles.cards[index])
    while tiles.size < RACK_SIZE:
        append(tiles, draw_hidden(pool))
    hold(hand, cards_of(tiles))
    for _ in range(min(_CHARLESTON_DRAWS + view.table.turn // PLAYERS, pool.left)):
        tile = draw_hidden(pool)
        add_card(hand, tile)
        worst = highest_spare(hand, unknown) if hand.missing else NO_CARD
        tile = tile if worst == NO_CARD else worst
        remove_card(hand, tile)
        put_back(pool, tile)


class _Known(Struct):
    seats: Annotated[Row[CardList], PLAYERS]


@kernel
def imagine(game: Game, model: Strategy, view: View, key: UInt64) -> None:
    open_daydream(game, model, view)
    game.table = view.table
    game.winner, game.over = NOBODY, False
    address(game.deck.dice, key, 0, FOR_DECK)
    _guess_boards(game, view)
    unseen, known = scratch(Counts), scratch(_Known)
    count_unseen(unseen.of, view)
    for seat in range(PLAYERS):
        _list_known(known.seats[seat], unseen.of, view, seat)
    refill(game.deck, unseen.of)
    for seat in range(PLAYERS):
        other = game.views[seat]
        link_view(game, seat)
        adopt(other, model)
        address(other.dice, key, 0, seat)
        copy(other.boards, game.boards)
        clear(other.passed)
        aim_hand(other.hand, game.table.rules, game.boards[seat])
        if seat == view.seat or game.table.seats[seat].exposed:
            hold(other.hand, cards_of(known.seats[seat]))
        else:
            _guess_hand(other, known.seats[seat], game.deck)
