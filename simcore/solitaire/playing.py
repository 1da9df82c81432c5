"""Play solitaire with a policy's discards, to measure it against the optimum."""

import numpy as np

from simcore.cards import HAND_SIZE, RACK_SIZE, SKIP
from simcore.engine.counts import CardList, append, cards_of
from simcore.engine.deck import Deck, Stock, draw_hidden, put_back, restock
from simcore.engine.dice import FOR_DECK, address, key_of
from simcore.engine.faces import contains
from simcore.engine.match import IllegalMove, check_stop, require
from simcore.engine.seat import Seat
from simcore.errors import PolicyError
from simcore.families import family_of
from simcore.jit import Int32, Ref, Row, Struct, call, kernel, scratch
from simcore.melds.book import Book
from simcore.melds.holding import add_card, aim_at, hold, open_hand, remove_card
from simcore.policies.building import build_strategy
from simcore.policies.spec import PolicySpec
from simcore.rules.model import Rules

GIVE_UP_AFTER = 1000


class _Patience(Struct):
    player: Ref[Seat]
    stock: Ref[Stock]
    book: Ref[Book]
    goal: int
    hand_size: int
    seed: int
    turns: Row[Int32]


@kernel
def _turns_to_complete(view: Seat, deck: Deck) -> int:
    hand, turns = view.hand, 0
    while hand.missing and turns < GIVE_UP_AFTER:
        add_card(hand, draw_hidden(deck))
        turns += 1
        if hand.missing:
            card = SKIP if hand.count[SKIP] else call(view.strategy.kernels[view.choice], view)
            require(contains(hand.held, card))
            remove_card(hand, card)
            put_back(deck, card)
    return turns


@kernel
def _play(patience: _Patience) -> None:
    view, deck, dealt = patience.player, scratch(Deck), scratch(CardList)
    for number in range(len(patience.turns)):
        check_stop(view.strategy)
        address(deck.dice, key_of(patience.seed, number), 0, FOR_DECK)
        address(view.dice, key_of(patience.seed, number), 0, 0)
        restock(deck, patience.stock)
        dealt.size = 0
        for _ in range(patience.hand_size):
            append(dealt, draw_hidden(deck))
        open_hand(view.hand, patience.book)
        aim_at(view.hand, patience.goal)
        hold(view.hand, cards_of(dealt))
        patience.turns[number] = _turns_to_complete(view, deck)


def play_solitaire(
    rules: Rules, goal: int, policy: PolicySpec, games: int, seed: int, stop: np.ndarray
) -> np.ndarray:
    """The draws that each game took to complete the goal: 0 if it was dealt."""
    family = family_of(rules)
    game = family.new_game(rules, 4)
    table, view = game.table, game.views[0]
    view.table, view.strategy = table, build_strategy(policy, rules, stop)
    view.choice = family.choices.index("throw" if rules.is_mahjong else "discard")
    if not rules.is_mahjong:
        view.me, table.playing, table.shown = table.seats[0], 1, [goal]
        view.me.phase, view.me.next = goal, 1
        table.seats[1].laid = True  # a neighbour whom no discard can help
    patience = _Patience(player=view, stock=table.rules.stock, book=table.rules.book, goal=goal)
    patience.hand_size, patience.seed = RACK_SIZE if rules.is_mahjong else HAND_SIZE, seed
    patience.turns = turns = np.zeros(games, np.int32)
    try:
        _play(patience)
    except IllegalMove:
        raise PolicyError(f"{policy.label} made an illegal discard in solitaire.") from None
    return turns
