"""From one seat's view to a whole game that agrees with everything that seat has seen."""

from simcore.cards import NATURALS, NO_CARD, SKIPS, WILDS
from simcore.engine.counts import CardList, Counts, append, cards_of, list_cards
from simcore.engine.deck import Deck, draw_hidden, put_back, refill, shuffle_ahead
from simcore.engine.dice import FOR_DECK, Dice, address, pick, roll
from simcore.engine.seat import Strategy, adopt
from simcore.engine.trials import open_daydream
from simcore.jit import Int8, Row, UInt64, copy, each, kernel, present, scratch, subtract
from simcore.melds.hand import needs_solver
from simcore.melds.holding import add_card, hold, remove_card
from simcore.melds.queries import helpful, highest_spare
from simcore.rummy.dealing import aim_hand, link_view
from simcore.rummy.piles import start_pile
from simcore.rummy.state import NOBODY, Game, Table, View

_MOST_REPLAYED_DRAWS = 6
_REDRAWS = 3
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
def _draw_avoiding(pool: Deck, unlikely: int) -> int:
    card = draw_hidden(pool)
    for _ in range(_REDRAWS):
        if not unlikely >> card & 1:
            break
        put_back(pool, card)
        card = draw_hidden(pool)
    return card


@kernel
def _replay_draws(view: View, pool: Deck) -> None:
    """A hand that has been played for some turns is better than a dealt one, yet not complete."""
    hand, unknown = view.hand, NATURALS & ~present(view.me.known)
    for _ in range(
        0 if needs_solver(hand) else min(view.me.draws, _MOST_REPLAYED_DRAWS, pool.left)
    ):
        card = draw_hidden(pool)
        add_card(hand, card)
        worst = highest_spare(hand, unknown | SKIPS) if hand.missing else NO_CARD
        card = card if worst == NO_CARD else worst
        remove_card(hand, card)
        put_back(pool, card)


@kernel
def _fits_play(view: View) -> bool:
    """A player would not have let a helpful card go, nor sat on a complete phase."""
    if view.hand.missing == 0:
        return view.me.refused == 0
    return not helpful(view.hand, view.me.refused & NATURALS)


@kernel
def _guess_hand(view: View, pool: Deck) -> None:
    cards, player, hand = scratch(CardList), view.me, view.hand
    # Whoever has laid has hit what they could, and anybody would have played a skip.
    unlikely = (view.table.wanted | WILDS) * player.laid | SKIPS * (player.refused != 0)
    for attempt in range(_REDRAWS + 1):
        list_cards(cards, player.known)
        while cards.size < player.size:
            append(cards, _draw_avoiding(pool, unlikely))
        hold(hand, cards_of(cards))
        if player.laid:
            return
        _replay_draws(view, pool)
        if attempt == _REDRAWS or needs_solver(hand) or _fits_play(view):
            return
        for card in each(hand.held):
            for _ in range(hand.count[card] - player.known[card]):
                put_back(pool, card)
        aim_hand(hand, view.table, player)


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
        table.pile_count += 1
        for slot in range(option.size):
            fitting = present(unseen) & (option.accepts[slot] | WILDS)
            if fitting:
                card = pick(dice, fitting)
                unseen[card] -= 1
                table.spent[card] += 1


@kernel
def imagine(game: Game, model: Strategy, view: View, key: UInt64) -> None:
    open_daydream(game, model, view)
    game.table = view.table
    game.went_out, game.over, game.imagined = NOBODY, False, True
    unseen, pool, mine = scratch(Counts), scratch(Deck), scratch(CardList)
    count_unseen(unseen.of, view)
    address(game.deck.dice, key, 1, FOR_DECK)
    _guess_untold_groups(game.table, unseen.of, game.deck.dice)
    _set_aside_reshuffled(game.deck, unseen.of, view)
    refill(pool, unseen.of)
    address(pool.dice, key, 0, FOR_DECK)
    for seat in each(game.table.playing):
        other = game.views[seat]
        link_view(game, seat)
        adopt(other, model)
        game.scores[seat] = other.me.score
        address(other.dice, key, 0, seat)
        aim_hand(other.hand, game.table, other.me)
        if seat == view.seat:
            list_cards(mine, view.hand.count)
            hold(other.hand, cards_of(mine))
        else:
            _guess_hand(other, pool)
    for place in range(pool.left):
        put_back(game.deck, pool.cards[place])
    address(game.deck.dice, key, 2, FOR_DECK)
    shuffle_ahead(game.deck, min(game.deck.left & ~3, _SHUFFLED_DRAWS))
