"""What a seat cannot see, and dealing it afresh."""

from simcore.engine.deck import Deck, draw_hidden, put_back, refill, sort_hidden
from simcore.engine.state import rekey
from simcore.engine.streams import FOR_BOX, address
from simcore.games.rummy.deal import aim_hand
from simcore.games.rummy.state import ASK_TAKE, State, View
from simcore.games.rummy.turn import next_choice
from simcore.jit import Int8, Span, UInt64, copy, each, kernel, scratch, subtract
from simcore.melds.card_lists import CardList, Counts, append, cards_of, list_cards
from simcore.melds.updates import hold


@kernel
def count_unseen(unseen: Span[Int8], view: View) -> None:
    """The copies of each card that are hidden, or in a hand without this seat knowing."""
    table = view.table
    copy(unseen, table.rules.stock.copies)
    subtract(unseen, table.face_up)
    subtract(unseen, table.spent)
    if table.playing >> view.seat & 1:  # a seat may sit a tie-break out
        subtract(unseen, view.hand.count)
    for seat in each(table.playing & ~(1 << view.seat)):
        subtract(unseen, table.seats[seat].known)


@kernel
def set_aside_reshuffled(pile: Deck, unseen: Span[Int8], view: View) -> None:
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
def redeal(game: State, seat: int, key: UInt64) -> int:
    unseen, pool, cards = scratch(Counts), scratch(Deck), scratch(CardList)
    rekey(game, seat, key)
    count_unseen(unseen.of, game.views[seat])
    set_aside_reshuffled(game.deck, unseen.of, game.views[seat])
    refill(pool, unseen.of)
    address(pool.stream, key, 1, FOR_BOX)
    for other in each(game.table.playing & ~(1 << seat)):
        view = game.views[other]
        list_cards(cards, view.me.known)
        while cards.size < view.hand.size:
            append(cards, draw_hidden(pool))
        take_up(view, cards)
    for place in range(pool.left):
        put_back(game.deck, pool.cards[place])
    address(game.deck.stream, key, 2, FOR_BOX)
    address(game.phase_deck.stream, key, 0, FOR_BOX)
    sort_hidden(game.phase_deck)
    # What another seat is asked in the middle of its turn depends on its cards.
    is_as_before = game.seat == seat or game.choice == ASK_TAKE
    return game.choice if is_as_before else next_choice(game.views[game.seat])
