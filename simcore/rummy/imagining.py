"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from simcore.cards import WILDS
from simcore.engine.counts import Counts
from simcore.engine.deck import Deck, draw_hidden, put_back, refill, shuffle_ahead
from simcore.engine.dice import FOR_DECK, Dice, address, pick, roll
from simcore.engine.seat import Strategy, adopt
from simcore.engine.trials import open_daydream
from simcore.jit import Int8, Row, UInt64, copy, each, kernel, present, scratch, subtract
from simcore.melds.prospects import copy_hand
from simcore.rummy.dealing import link_view
from simcore.rummy.guessing import guess_hand
from simcore.rummy.piles import start_pile
from simcore.rummy.state import NOBODY, Game, Table, View

_SHUFFLED_DRAWS = 32


@kernel
def count_unseen(unseen: Row[Int8], view: View) -> None:
    """The copies of each card that are hidden, or in a hand without this seat knowing."""
    table = view.table
    copy(unseen, table.rules.stock.copies)
    subtract(unseen, table.face_up)
    subtract(unseen, table.spent)
    subtract(unseen, view.hand.count)
    for seat in each(table.playing ^ 1 << view.seat):
        subtract(unseen, table.seats[seat].known)


@kernel
def _set_aside_reshuffled(pile: Deck, unseen: Row[Int8], view: View) -> None:
    """After a reshuffle the hidden pile can hold only cards that were seen going into it."""
    candidates, pool = scratch(Counts), scratch(Deck)
    for card in range(len(unseen)):
        candidates.of[card] = min(unseen[card], view.table.recycled[card])
    refill(pool, candidates.of)
    pool.dice, pile.left, pile.unshuffled = pile.dice, 0, 0
    for _ in range(min(view.table.hidden, pool.left)):
        card = draw_hidden(pool)
        unseen[card] -= 1
        put_back(pile, card)


@kernel
def _guess_untold_groups(table: Table, unseen: Row[Int8], dice: Dice) -> None:
    book = table.rules.book
    for index in range(table.untold_count):
        target, group = book.goals[table.untold[index].goal], table.untold[index].group
        option = book.options[target.first_option[group] + roll(dice, target.options[group])]
        start_pile(table.piles[table.pile_count], option)
        table.wanted |= table.piles[table.pile_count].wants
        for seat in each(table.playing):
            table.seats[seat].unhit |= table.piles[table.pile_count].wants
        table.pile_count += 1
        for slot in range(option.size):
            fitting = present(unseen) & (option.accepts[slot] | WILDS)
            if fitting:
                card = pick(dice, fitting)
                unseen[card] -= 1
                table.spent[card] += 1


@kernel
def _set_table(game: Game, model: Strategy, view: View, table: Table, key: UInt64) -> None:
    open_daydream(game, model, view)
    game.table, game.key = table, key
    game.went_out, game.over, game.imagined = NOBODY, False, True
    for seat in each(table.playing):
        link_view(game, seat)
        adopt(game.views[seat], model)
        address(game.views[seat].dice, key, 0, seat)
        game.scores[seat] = table.seats[seat].score


@kernel
def imagine(game: Game, model: Strategy, view: View, key: UInt64) -> None:
    _set_table(game, model, view, view.table, key)
    unseen, pool = scratch(Counts), scratch(Deck)
    count_unseen(unseen.of, view)
    address(game.deck.dice, key, 1, FOR_DECK)
    _guess_untold_groups(game.table, unseen.of, game.deck.dice)
    _set_aside_reshuffled(game.deck, unseen.of, view)
    refill(pool, unseen.of)
    address(pool.dice, key, 0, FOR_DECK)
    copy_hand(game.views[view.seat].hand, view.hand)
    for seat in each(game.table.playing ^ 1 << view.seat):
        guess_hand(game.views[seat], pool)
    for place in range(pool.left):
        put_back(game.deck, pool.cards[place])
    address(game.deck.dice, key, 2, FOR_DECK)
    shuffle_ahead(game.deck, min(game.deck.left & ~3, _SHUFFLED_DRAWS))


@kernel
def copy_imagined(game: Game, model: Strategy, view: View, imagined: Game) -> None:
    _set_table(game, model, view, imagined.table, imagined.key)
    game.deck = imagined.deck
    for seat in each(game.table.playing):
        copy_hand(game.views[seat].hand, imagined.views[seat].hand)
