"""Sample a rival's hand, so that it explains what they have taken, refused and hit."""

import math

from simcore.cards import NATURALS, NO_CARD, SKIP, SKIPS, WILDS
from simcore.engine.deck import Deck, draw_hidden, put_back
from simcore.engine.faces import numbers_in
from simcore.games.rummy.hidden import take_up
from simcore.games.rummy.state import View
from simcore.jit import each, highest, kernel, popcount, present, scratch
from simcore.melds.card_lists import CardList, append, list_cards
from simcore.melds.prospects import Backers, backing, find_backers
from simcore.melds.queries import helpful, spare
from simcore.melds.updates import add_card, remove_card

# No sign is proof, for people play as they like. So the last attempt stands, whatever it is.
_HAND_ATTEMPTS = 20
_CARD_ATTEMPTS = 8
_MOST_REPLAYED_TURNS = 8


@kernel
def _draw_avoiding(pool: Deck, unlikely: int) -> int:
    card = draw_hidden(pool)
    for _ in range(_CARD_ATTEMPTS - 1):
        if not unlikely >> card & 1:
            break
        put_back(pool, card)
        card = draw_hidden(pool)
    return card


@kernel
def _deal_unknown(view: View, pool: Deck, unlikely: int) -> None:
    cards = scratch(CardList)
    list_cards(cards, view.me.known)
    while cards.size < view.me.size:
        append(cards, _draw_avoiding(pool, unlikely))
    take_up(view, cards)


@kernel
def _give_back(view: View, pool: Deck, card: int) -> None:
    remove_card(view.hand, card)
    put_back(pool, card)


@kernel
def _likely_discard(view: View) -> int:
    """A skip, or the spare card with the least backing, at best one like those refused."""
    hand = view.hand
    if hand.held & SKIPS:
        return SKIP
    cards = spare(hand, NATURALS & ~present(view.me.known))
    alike = cards & numbers_in(view.me.refused & NATURALS)
    worst, least, backers = NO_CARD, math.inf, scratch(Backers)
    find_backers(backers, hand)
    for card in each(alike if alike else cards):
        backed = backing(backers, card)
        if backed <= least:
            worst, least = card, backed
    return worst


@kernel
def _replay_turns(view: View, pool: Deck) -> bool:
    """Improve a dealt hand as its turns would have. False if it would have been laid by now."""
    hand, turns = view.hand, view.me.draws + popcount(view.me.taken)
    for _ in range(min(turns, _MOST_REPLAYED_TURNS, pool.left)):
        card = draw_hidden(pool)
        add_card(hand, card)
        if hand.missing == 0:
            _give_back(view, pool, card)
            return False
        worst = _likely_discard(view)
        _give_back(view, pool, card if worst == NO_CARD else worst)
    return True


@kernel
def _explains_choices(view: View) -> bool:
    """A player takes what they need, and refuses what they do not."""
    hand, player = view.hand, view.me
    return not (
        helpful(hand, player.refused & NATURALS) or spare(hand, present(player.known) & NATURALS)
    )


@kernel
def _sample_leftovers(view: View, pool: Deck) -> None:
    """Whoever has laid has hit what they could, and has thrown a high card."""
    unlikely = view.me.unhit | WILDS | SKIPS
    _deal_unknown(view, pool, unlikely)
    if pool.left:
        card = _draw_avoiding(pool, unlikely)
        add_card(view.hand, card)
        _give_back(view, pool, max(card, highest(view.hand.held & ~present(view.me.known))))


@kernel
def sample_hand(view: View, pool: Deck) -> None:
    """Deal this seat's hand from the pool, around the cards that it is known to hold."""
    hand, player = view.hand, view.me
    if player.laid:
        _sample_leftovers(view, pool)
        return
    for attempt in range(1, _HAND_ATTEMPTS + 1):
        _deal_unknown(view, pool, 0)
        if hand.is_vast:  # each question would take a search
            return
        if (_replay_turns(view, pool) and _explains_choices(view)) or attempt == _HAND_ATTEMPTS:
            return
        for card in each(hand.held):
            for _ in range(hand.count[card] - player.known[card]):
                put_back(pool, card)
