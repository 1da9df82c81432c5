"""Play solitaire with a policy's discards, to measure it against the optimum."""

import numpy as np

from simcore.cards import SKIP
from simcore.catalog.catalog import Solitaire, catalog_of
from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySpec
from simcore.engine.deck import Deck, draw_hidden, put_back, restock
from simcore.engine.protocol import IllegalMove
from simcore.engine.streams import FOR_DECK, address, key_of
from simcore.engine.view import ask, check_stop, forget
from simcore.errors import InputError, PolicyError
from simcore.games import protocol_of
from simcore.games.hands import View
from simcore.jit import Int32, Span, Struct, kernel, scratch
from simcore.melds.card_lists import CardList, append, cards_of
from simcore.melds.queries import can_spare
from simcore.melds.updates import add_card, aim_at, hold, open_hand, remove_card
from simcore.rules.model import DEFAULT_PLAYERS, Rules

GIVE_UP_AFTER = 1000


class _Games(Struct):
    goal: int
    hand_size: int
    choice: int
    seed: int
    turns: Span[Int32]


@kernel
def _turns_to_complete(view: View, deck: Deck, choice: int) -> int:
    hand, turns = view.hand, 0
    while hand.missing and turns < GIVE_UP_AFTER:
        add_card(hand, draw_hidden(deck))
        turns += 1
        if hand.missing:
            card = SKIP if hand.count[SKIP] and can_spare(hand, SKIP) else ask(view, choice)
            remove_card(hand, card)
            put_back(deck, card)
    return turns


@kernel
def _play(view: View, games: _Games) -> None:
    rules, deck, dealt = view.table.rules, scratch(Deck), scratch(CardList)
    for number in range(len(games.turns)):
        check_stop(view.policy)
        address(deck.stream, key_of(games.seed, number), 0, FOR_DECK)
        address(view.stream, key_of(games.seed, number), 0, 0)
        restock(deck, rules.stock)
        forget(view)
        dealt.size = 0
        for _ in range(games.hand_size):
            append(dealt, draw_hidden(deck))
        open_hand(view.hand, rules.tables)
        aim_at(view.hand, games.goal)
        hold(view.hand, cards_of(dealt))
        games.turns[number] = _turns_to_complete(view, deck, games.choice)


def solitaire_of(rules: Rules) -> Solitaire:
    if solitaire := catalog_of(rules).solitaire:
        return solitaire
    raise InputError(f"There is no solitaire for {rules.base}.")


def play_solitaire(
    rules: Rules, goal: int, policy: PolicySpec, games: int, seed: int, stop: np.ndarray
) -> np.ndarray:
    """The draws that each game took to complete the goal: 0 if it was dealt."""
    protocol, solitaire, turns = protocol_of(rules), solitaire_of(rules), np.zeros(games, np.int32)
    game = protocol.new_game(rules, DEFAULT_PLAYERS)
    choice = protocol.choice_names.index(solitaire.choice)
    solitaire.set_up(game, goal)
    game.views[0].policy = compile_policy(policy, rules, game.players, stop)
    game.views[0].memory = np.zeros(game.views[0].policy.memory, np.int64)
    wanted = _Games(goal=goal, hand_size=rules.hand_size, choice=choice, seed=seed, turns=turns)
    try:
        _play(game.views[0], wanted)
    except IllegalMove:
        raise PolicyError(f"{policy.label} made an illegal discard in solitaire.") from None
    return turns
