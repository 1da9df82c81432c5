"""How long each phase takes a player who only draws: the measure by which one is declared."""

from typing import Annotated

import numpy as np

from simcore.cards import NATURALS, SKIPS
from simcore.engine.deck import Deck, Stock, deal_cards, draw_hidden, put_back, restock
from simcore.engine.streams import FOR_DECK, address, key_of
from simcore.jit import Ref, Span, Struct, highest, kernel, scratch
from simcore.limits import MAX_DEALT
from simcore.melds.goal_tables import GoalTables
from simcore.melds.hand import Hand
from simcore.melds.queries import spare
from simcore.melds.updates import add_card, aim_at, hold, open_hand, remove_card
from simcore.rules.model import Rules

_DEALS, _VAST_DEALS = 600, 20
_MOST_DRAWS = 100


class Pace(Struct):
    draws: Annotated[Span[float], MAX_DEALT + 1]  # still needed, by the cards missing
    usual: float  # from a deal


class _Trial(Struct):
    tables: Ref[GoalTables]
    stock: Ref[Stock]
    hand_size: int
    goal: int
    deals: int
    waits: Span[int]  # the draws made, by the cards missing
    passes: Span[int]  # the hands that have missed so many


@kernel
def _play_deals(trial: _Trial) -> None:
    deck, hand = scratch(Deck), scratch(Hand)
    for deal in range(trial.deals):
        address(deck.stream, key_of(0, deal), 0, FOR_DECK)
        restock(deck, trial.stock)
        open_hand(hand, trial.tables)
        aim_at(hand, trial.goal)
        hold(hand, deal_cards(deck, trial.hand_size))
        for missing in range(1, hand.missing + 1):
            trial.passes[missing] += 1
        for _ in range(_MOST_DRAWS):
            if hand.missing == 0:
                break
            trial.waits[hand.missing] += 1
            add_card(hand, draw_hidden(deck))
            card = highest(spare(hand, NATURALS | SKIPS) or hand.held)
            remove_card(hand, card)
            put_back(deck, card)


def paces_of(rules: Rules, tables: GoalTables, stock: Stock) -> np.ndarray:
    paces = Pace.array(len(rules.goals) * rules.declare_phase)
    for goal in range(len(paces)):
        waits, passes = np.zeros((2, MAX_DEALT + 1), np.int64)
        trial = _Trial(tables=tables, stock=stock, waits=waits, passes=passes, goal=goal)
        trial.hand_size = rules.hand_size
        trial.deals = _VAST_DEALS if np.asarray(tables.goals)["is_vast"][goal] else _DEALS
        _play_deals(trial)
        # Each card takes a draw at least, also where no deal missed so many.
        paces["draws"][goal, 1:] = np.maximum(waits / np.maximum(passes, 1), 1)[1:].cumsum()
        paces["usual"][goal] = waits.sum() / trial.deals
    return paces
