"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from typing import Annotated

from simcore.cards import NO_CARD, RACK_SIZE, TILES
from simcore.engine.deck import Deck, draw_hidden, put_back, refill
from simcore.engine.seat import CompiledPolicy
from simcore.engine.streams import FOR_DECK, address
from simcore.games.mahjong.hidden import count_unseen, sample_boards
from simcore.games.mahjong.state import (
    NOBODY,
    PLAYERS,
    State,
    View,
    aim_hand,
    seat_players,
)
from simcore.jit import (
    Int8,
    Span,
    Struct,
    UInt64,
    clear,
    copy,
    each,
    kernel,
    present,
    scratch,
)
from simcore.melds.card_lists import CardList, Counts, append, cards_of, list_cards
from simcore.melds.queries import highest_spare
from simcore.melds.updates import add_card, hold, remove_card
from simcore.search.playouts import open_playout

_CHARLESTON_DRAWS = 3  # about what the passes do for a hand


@kernel
def _list_known(tiles: CardList, unseen: Span[Int8], view: View, seat: int) -> None:
    """What a seat is known to hold, or was passed by the viewer and has not been seen since."""
    player = view.table.seats[seat]
    list_cards(tiles, view.hand.count if seat == view.seat else player.shown)
    for tile in each(0 if seat == view.seat or player.exposed else present(view.passed)):
        if view.passed_to[tile] == seat:
            for _ in range(min(view.passed[tile], unseen[tile])):
                append(tiles, tile)
                unseen[tile] -= 1


@kernel
def _sample_hand(view: View, tiles: CardList, pool: Deck) -> None:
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
    seats: Annotated[Span[CardList], PLAYERS]


@kernel
def determinize(game: State, model: CompiledPolicy, view: View, key: UInt64) -> None:
    game.table, game.winner = view.table, NOBODY
    clear(game.drawn)
    seat_players(game)
    open_playout(game, model, view, key)
    address(game.deck.stream, key, 0, FOR_DECK)
    sample_boards(game, view)
    unseen, known = scratch(Counts), scratch(_Known)
    count_unseen(unseen.of, view)
    for seat in range(PLAYERS):
        _list_known(known.seats[seat], unseen.of, view, seat)
    refill(game.deck, unseen.of)
    for seat in range(PLAYERS):
        other = game.views[seat]
        copy(other.boards, game.boards)
        clear(other.passed)
        aim_hand(other.hand, game.table.rules, game.boards[seat])
        if seat == view.seat or game.table.seats[seat].exposed:
            hold(other.hand, cards_of(known.seats[seat]))
        else:
            _sample_hand(other, known.seats[seat], game.deck)
