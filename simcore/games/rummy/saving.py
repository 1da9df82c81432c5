"""`play.save_pile`: cards that a player puts by, face down, from round to round."""

from simcore.cards import NO_CARD, WILD
from simcore.engine import log
from simcore.engine.deck import draw_hidden, refill
from simcore.engine.log import Assets
from simcore.engine.state import Start, note
from simcore.engine.streams import FOR_BOX, address
from simcore.games.rummy.clues import see_draw, see_save
from simcore.games.rummy.moves import begin_turn_with, forgo_draw
from simcore.games.rummy.state import NOBODY, State, View
from simcore.jit import Int8, Span, copy, kernel, outlined, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.updates import remove_card
from simcore.rules.model import SAVED_CARDS


@kernel
def may_save(view: View) -> bool:
    """Where players float, only a discard or a skip goes out."""
    rules = view.table.rules
    has_room = rules.save_pile and not view.me.has_saved and view.me.saved < SAVED_CARDS
    return has_room and view.hand.size > rules.floating


@kernel
def may_retrieve(view: View) -> bool:
    return view.me.saved > 0 and not view.me.floats


@kernel
def saved_cards(view: View) -> int:
    cards = 0
    for place in range(view.me.saved):
        cards |= 1 << view.saved[place]
    return cards


@kernel
def saved_copies(view: View, card: int) -> int:
    copies = 0
    for place in range(view.me.saved):
        copies += view.saved[place] == card
    return copies


@kernel
def leave_out_saved(counts: Span[Int8], view: View) -> None:
    for place in range(view.me.saved):
        counts[view.saved[place]] -= 1


@outlined
def start_piles(game: State, start: Start) -> None:
    """Give each seat the pile that it begins with. An unknown card is drawn at random."""
    counts, first = scratch(Counts), 0
    copy(counts.of, game.table.rules.stock.copies)
    for seat in range(game.players):
        view = game.views[seat]
        view.me.saved = start.saved_counts[seat]
        for place in range(view.me.saved):
            card = view.saved[place] = start.saved[first + place]
            if card != NO_CARD:
                counts.of[card] -= 1
        first += view.me.saved
    refill(game.deck, counts.of)
    address(game.deck.stream, game.key, 1, FOR_BOX)
    for seat in range(game.players):
        view = game.views[seat]
        for place in range(view.me.saved):
            if view.saved[place] == NO_CARD:
                view.saved[place] = draw_hidden(game.deck)


@outlined
def restock_around_piles(game: State) -> None:
    counts = scratch(Counts)
    copy(counts.of, game.table.rules.stock.copies)
    for seat in range(game.players):
        leave_out_saved(counts.of, game.views[seat])
    refill(game.deck, counts.of)


@kernel
def save(game: State, view: View, card: int) -> None:
    remove_card(view.hand, card)
    view.saved[view.me.saved] = card
    view.me.saved += 1
    view.me.has_saved, game.table.discarder = True, NOBODY
    see_save(game, view)
    note(game, log.SAVE, view.seat, card)


@kernel
def retrieve(game: State, view: View, card: int) -> None:
    place = 0
    while view.saved[place] != card:
        place += 1
    view.me.saved -= 1
    view.saved[place] = view.saved[view.me.saved]
    see_draw(game, view)
    forgo_draw(game)
    note(game, log.RETRIEVE, view.seat, card)
    begin_turn_with(game, view, card)


@kernel
def count_saved(assets: Assets, view: View) -> None:
    assets.saved_wilds = saved_copies(view, WILD)
    assets.saved_others = view.me.saved - assets.saved_wilds
