"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from simcore.cards import WILDS
from simcore.engine.deck import Deck, put_back, refill, shuffle_ahead
from simcore.engine.streams import FOR_BOX, FOR_DECK, RandomStream, address, pick, roll
from simcore.games.rummy.hidden import count_unseen, set_aside_reshuffled
from simcore.games.rummy.melds import start_meld
from simcore.games.rummy.state import NOBODY, State, Table, View, seat_players
from simcore.jit import Int8, Span, each, kernel, present, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.prospects import copy_hand
from simcore.search.playouts import Determinization, open_playout
from simcore.search.rummy.rival_hands import sample_hand

_SHUFFLED_DRAWS = 32


@kernel
def _sample_unlisted_melds(table: Table, unseen: Span[Int8], stream: RandomStream) -> None:
    tables = table.rules.tables
    for index in range(table.unlisted_count):
        target, group = tables.goals[table.unlisted[index].goal], table.unlisted[index].group
        option = tables.options[target.first_option[group] + roll(stream, target.options[group])]
        meld = table.melds[table.unlisted[index].meld]
        start_meld(meld, option)
        table.wanted |= meld.wants
        for seat in each(table.playing):
            table.seats[seat].unhit |= meld.wants
        for slot in range(option.size):
            fitting = present(unseen) & (option.accepts[slot] | WILDS)
            if fitting:
                card = pick(stream, fitting)
                unseen[card] -= 1
                table.spent[card] += 1


@kernel
def determinize(game: State, view: View, sample: Determinization) -> None:
    game.table, game.went_out, key = view.table, NOBODY, sample.key
    game.phase_deck.left = 0  # so that a bonus may be any card
    address(game.phase_deck.stream, key, 0, FOR_BOX)
    seat_players(game)
    open_playout(game, view, sample)
    unseen, pool = scratch(Counts), scratch(Deck)
    count_unseen(unseen.of, view)
    address(game.deck.stream, key, 1, FOR_DECK)
    _sample_unlisted_melds(game.table, unseen.of, game.deck.stream)
    set_aside_reshuffled(game.deck, unseen.of, view)
    refill(pool, unseen.of)
    address(pool.stream, key, 0, FOR_DECK)
    copy_hand(game.views[view.seat].hand, view.hand)
    for seat in each(game.table.playing ^ 1 << view.seat):
        sample_hand(game.views[seat], pool)
    for place in range(pool.left):
        put_back(game.deck, pool.cards[place])
    address(game.deck.stream, key, 2, FOR_DECK)
    shuffle_ahead(game.deck, min(game.deck.left & ~3, _SHUFFLED_DRAWS))
