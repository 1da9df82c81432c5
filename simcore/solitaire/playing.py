"""Play solitaire with a policy's discards, to measure it against the optimum."""

from simcore.cards import HAND_SIZE, SKIP
from simcore.engine.deck import deal_cards, draw_hidden, put_back, restock
from simcore.engine.dice import FOR_DECK, address, key_of
from simcore.engine.faces import contains
from simcore.engine.match import ask, check_stop, require
from simcore.engine.seat import Strategy
from simcore.jit import Int32, Ref, Row, Struct, kernel
from simcore.melds.holding import add_card, aim_at, hold, open_hand, remove_card
from simcore.rummy.dealing import link_view
from simcore.rummy.state import ASK_DISCARD, Game

GIVE_UP_AFTER = 1000


class Patience(Struct):
    game: Ref[Game]  # its table stays empty
    strategy: Ref[Strategy]
    goal: int
    seed: int
    turns: Row[Int32]  # by game; 0 if dealt complete, which takes one turn all the same


@kernel
def play_solitaire(patience: Patience) -> None:
    game = patience.game
    view, deck, rules = game.views[0], game.deck, game.table.rules
    link_view(game, 0)
    view.strategy, view.me.phase, game.table.playing = patience.strategy, patience.goal, 1
    view.me.next, game.table.shown[0] = 1, patience.goal
    game.table.seats[1].laid = True  # a neighbour whom no discard can help
    open_hand(view.hand, rules.book)
    aim_at(view.hand, patience.goal)
    for number in range(len(patience.turns)):
        check_stop(view.strategy)
        address(deck.dice, key_of(patience.seed, number), 0, FOR_DECK)
        address(view.dice, key_of(patience.seed, number), 0, 0)
        restock(deck, rules.stock)
        hold(view.hand, deal_cards(deck, HAND_SIZE))
        turns = 0
        while view.hand.missing and turns < GIVE_UP_AFTER:
            add_card(view.hand, draw_hidden(deck))
            turns += 1
            if view.hand.missing:
                card = SKIP if view.hand.count[SKIP] else ask(game, view, ASK_DISCARD)
                require(contains(view.hand.held, card))
                remove_card(view.hand, card)
                put_back(deck, card)
        patience.turns[number] = turns
