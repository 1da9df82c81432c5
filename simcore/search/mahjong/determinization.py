"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from typing import Annotated

from simcore.cards import JOKER, NO_CARD, RACK_SIZE, TILES
from simcore.engine.deck import Deck, draw_hidden, put_back, refill
from simcore.engine.streams import FOR_DECK, address, pick
from simcore.games.mahjong.hidden import count_unseen, sample_boards
from simcore.games.mahjong.state import (
    ASK_SWAP,
    ASK_THROW,
    LUCKY_TILES,
    MOST_JOKERS,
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
    clear,
    copy,
    each,
    kernel,
    present,
    scratch,
    subtract,
)
from simcore.melds.card_lists import CardList, Counts, append, cards_of, list_cards
from simcore.melds.queries import highest_spare
from simcore.melds.updates import add_card, hold, remove_card
from simcore.policies.mahjong import greedy
from simcore.search.playouts import Determinization, open_playout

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
def _draw_for(tiles: CardList, pool: Deck, jokers: int) -> int:
    """With no more than so many jokers in the list. Returns how many more it may take."""
    tile = draw_hidden(pool)
    if tile == JOKER and jokers == 0:
        put_back(pool, tile)
        return 0
    append(tiles, tile)
    return jokers - (tile == JOKER)


@kernel
def _sample_hand(view: View, tiles: CardList, pool: Deck, is_passing: bool) -> None:
    """Complete a hidden hand, and improve it as its passes and turns so far would have."""
    hand, table, unknown = view.hand, view.table, TILES
    jokers = MOST_JOKERS if is_passing else RACK_SIZE
    for index in range(tiles.size):
        unknown &= ~(1 << tiles.cards[index])
    while tiles.size < RACK_SIZE:
        jokers = _draw_for(tiles, pool, jokers)
    hold(hand, cards_of(tiles))
    draws = table.passing - 1 if table.passing else _CHARLESTON_DRAWS + table.turn // PLAYERS
    for _ in range(min(draws, pool.left)):
        tile = draw_hidden(pool)
        if not (is_passing and tile == JOKER):
            add_card(hand, tile)
            worst = highest_spare(hand, unknown) if hand.missing else NO_CARD
            tile = tile if worst == NO_CARD else worst
            remove_card(hand, tile)
        put_back(pool, tile)


@kernel
def _put_down_own(game: State, view: View, choice: int) -> None:
    """Go back to the first seat's turn to pass, with this seat's tiles already before it."""
    tiles = scratch(CardList)
    list_cards(tiles, view.put_down)
    game.put_down[view.seat], game.seat = tiles.size, view.seat if choice == ASK_SWAP else 0
    for place in range(tiles.size):
        game.face_down[view.seat * LUCKY_TILES + place] = tiles.cards[place]


@kernel
def _set_out_lucky_tiles(game: State, view: View) -> None:
    """Fill each place from whoever put a tile there: a rival's worst, or any of this seat's."""
    table, own = game.table, scratch(Counts)
    copy(own.of, view.put_down)
    for place in range(PLAYERS * LUCKY_TILES):
        seat, owner = place // LUCKY_TILES, table.lucky_owner[place]
        game.put_down[seat] = table.seats[seat].set_out
        if place % LUCKY_TILES < game.put_down[seat] and owner == view.seat:
            game.face_down[place] = pick(game.deck.stream, present(own.of))
            own.of[game.face_down[place]] -= 1
        elif place % LUCKY_TILES < game.put_down[seat]:
            game.face_down[place] = greedy.pass_(game.views[owner])
            remove_card(game.views[owner].hand, game.face_down[place])


class _Known(Struct):
    seats: Annotated[Span[CardList], PLAYERS]


@kernel
def determinize(game: State, view: View, sample: Determinization) -> None:
    choice = sample.playouts[0].choice
    game.table, game.winner, is_passing = view.table, NOBODY, choice < ASK_THROW
    clear(game.drawn)
    clear(game.put_down)
    seat_players(game)
    open_playout(game, view, sample)
    address(game.deck.stream, sample.key, 0, FOR_DECK)
    sample_boards(game, view)
    unseen, known = scratch(Counts), scratch(_Known)
    count_unseen(unseen.of, view)
    subtract(unseen.of, view.put_down)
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
            _sample_hand(other, known.seats[seat], game.deck, is_passing)
        clear(other.put_down)
    if is_passing:
        _put_down_own(game, view, choice)
    if choice == ASK_SWAP:
        _set_out_lucky_tiles(game, view)
