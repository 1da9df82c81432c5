"""What a seat cannot see, and dealing it afresh."""

from collections.abc import Callable

from simcore.cards import WILDS
from simcore.engine.deck import Deck, draw_hidden, put_back, refill
from simcore.engine.state import rekey
from simcore.engine.streams import FOR_BOX, RandomStream, address, pick, roll
from simcore.games.rummy.choices import BEFORE_DRAW
from simcore.games.rummy.deal import aim_hand
from simcore.games.rummy.melds import start_meld
from simcore.games.rummy.saving import leave_out_saved
from simcore.games.rummy.state import State, Table, View
from simcore.games.rummy.turn import next_choice
from simcore.jit import (
    Int8,
    Span,
    UInt64,
    copy,
    each,
    kernel,
    kernel_for,
    present,
    scratch,
    subtract,
)
from simcore.melds.card_lists import CardList, Counts, append, cards_of, list_cards
from simcore.melds.updates import hold


@kernel
def count_unseen(unseen: Span[Int8], view: View) -> None:
    """The copies of each card that are hidden, or that others have without this seat knowing."""
    table = view.table
    copy(unseen, table.rules.stock.copies)
    subtract(unseen, table.face_up)
    subtract(unseen, table.spent)
    leave_out_saved(unseen, view)
    if table.playing >> view.seat & 1:  # a seat may sit a tie-break out
        subtract(unseen, view.hand.count)
    for seat in each(table.playing & ~(1 << view.seat)):
        subtract(unseen, table.seats[seat].known)


@kernel
def _set_aside_reshuffled(pile: Deck, unseen: Span[Int8], view: View) -> None:
    """After a reshuffle the hidden pile can hold only cards that were seen going into it."""
    candidates, pool = scratch(Counts), scratch(Deck)
    for card in range(len(unseen)):
        candidates.of[card] = min(unseen[card], view.table.recycled[card])
    refill(pool, candidates.of)
    pool.stream, pile.left, pile.unshuffled = pile.stream, 0, 0
    for _ in range(min(view.table.hidden, pool.left)):
        card = draw_hidden(pool)
        unseen[card] -= 1
        put_back(pile, card)


@kernel
def take_up(view: View, cards: CardList) -> None:
    aim_hand(view.hand, view.table, view.me)
    hold(view.hand, cards_of(cards))


@kernel
def _guess_unlisted_melds(table: Table, unseen: Span[Int8], stream: RandomStream) -> None:
    tables = table.rules.tables
    for index in range(table.unlisted_count):
        meld = table.melds[table.unlisted[index]]
        goal = tables.goals[table.seats[meld.owner].goal]
        option = tables.options[
            goal.first_option[meld.group] + roll(stream, goal.options[meld.group])
        ]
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
def deal_evenly(view: View, pool: Deck) -> None:
    cards = scratch(CardList)
    list_cards(cards, view.me.known)
    while cards.size < view.hand.size:
        append(cards, draw_hidden(pool))
    take_up(view, cards)


def redealer(deal_hand: Callable[[View, Deck], None]) -> Callable[[State, int, UInt64], int]:
    """The protocol's `redeal`, for some kernel that deals a rival's hand from a pool."""

    @kernel_for(deal_hand)
    def redeal(game: State, seat: int, key: UInt64) -> int:
        table, unseen, pool = game.table, scratch(Counts), scratch(Deck)
        rekey(game, seat, key)
        count_unseen(unseen.of, game.views[seat])
        _guess_unlisted_melds(table, unseen.of, game.deck.stream)
        _set_aside_reshuffled(game.deck, unseen.of, game.views[seat])
        refill(pool, unseen.of)
        address(pool.stream, key, 1, FOR_BOX)
        for other in each(table.playing & ~(1 << seat)):
            deal_hand(game.views[other], pool)
        for other in each((1 << table.players) - 1 ^ 1 << seat):
            for place in range(table.seats[other].saved):
                game.views[other].saved[place] = draw_hidden(pool)
        for place in range(pool.left):
            put_back(game.deck, pool.cards[place])
        address(game.deck.stream, key, 2, FOR_BOX)
        address(game.phase_deck.stream, key, 0, FOR_BOX)
        game.phase_deck.left = game.phase_deck.unshuffled = 0
        for card in range(table.rules.phases if table.rules.quickplay else 0):
            if table.in_phase_deck[card]:
                put_back(game.phase_deck, card)
        # What another seat is asked in the middle of its turn depends on its cards.
        is_as_before = game.seat == seat or game.choice in BEFORE_DRAW
        return game.choice if is_as_before else next_choice(game.views[game.seat])

    return redeal
