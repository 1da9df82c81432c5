"""What the games with melds share: a view that ends in a hand, and dealing to it."""

from typing import Any

from simcore.engine.log import DEAL
from simcore.engine.state import BaseState, count_goal, note, open_seat
from simcore.jit import Int8, Span, Struct, kernel
from simcore.melds.goal_tables import GoalTables
from simcore.melds.hand import wilds_in
from simcore.melds.tables.goals import hand_bytes
from simcore.melds.updates import hold

View = Any  # of either game


def view_bytes(view: type[Struct], tables: GoalTables, goals_at_once: int) -> int:
    """The hand comes last, and gets only the room that these goals need."""
    return view.fields["hand"][0] + hand_bytes(tables, goals_at_once)


@kernel
def deal_to(game: BaseState, view: View, cards: Span[Int8]) -> None:
    """Give a seat, whose hand already has its goals, its cards, and begin its row."""
    hand, row = view.hand, game.rows[view.seat]
    open_seat(game, view.seat)
    hold(hand, cards)
    row.missing_dealt, row.wilds_dealt = hand.missing, wilds_in(hand)
    for index in range(hand.goal_count):
        count_goal(game.log.tried, hand.goals[index], 1)
    for index in range(len(cards) if game.recording else 0):
        note(game, DEAL, view.seat, cards[index])
