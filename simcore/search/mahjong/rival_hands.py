"""Sample the rivals' tiles, so that they explain what has been passed and played."""

from typing import Annotated

from simcore.cards import JOKER, NO_CARD, RACK_SIZE, TILES
from simcore.engine.deck import Deck, draw_hidden, put_back, refill
from simcore.engine.streams import pick
from simcore.games.mahjong.choices import ASK_SWAP, ASK_THROW
from simcore.games.mahjong.hidden import take_up
from simcore.games.mahjong.state import (
    EVERYBODY,
    LUCKY_TILES,
    MOST_JOKERS,
    PLAYERS,
    State,
    View,
    aim_hand,
)
from simcore.jit import Int8, Span, Struct, copy, each, kernel, present, scratch
from simcore.melds.card_lists import CardList, Counts, append, cards_of, list_cards
from simcore.melds.queries import highest_spare
from simcore.melds.updates import add_card, hold, remove_card
from simcore.policies.mahjong import greedy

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
def sample_rivals(game: State, seat: int, unseen: Span[Int8]) -> bool:
    view, known = game.views[seat], scratch(_Known)
    for other in range(PLAYERS):
        _list_known(known.seats[other], unseen, view, other)
    refill(game.deck, unseen)
    for other in each(EVERYBODY ^ 1 << seat):
        rival = game.views[other]
        if game.table.seats[other].exposed:
            take_up(game, other, known.seats[other])
        else:
            aim_hand(rival.hand, game.table.rules, game.boards[other])
            _sample_hand(rival, known.seats[other], game.deck, game.choice < ASK_THROW)
    if game.choice == ASK_SWAP:
        _set_out_lucky_tiles(game, view)
    return True
