"""`random`: lays and hits whenever it can, and chooses evenly among the legal moves."""

from simcore.engine.streams import pick, roll
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.legal import discardable, ends_for, hits_on, options_in, skippable
from simcore.games.rummy.melds import hit_move
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.state import View
from simcore.jit import each, kernel, popcount
from simcore.melds.goal_tables import NO_LAYOUT
from simcore.melds.hand import Hand, wilds_in
from simcore.melds.layouts import next_by_number, next_layout


@kernel
def take(view: View) -> int:
    """Any face-up card or a hidden one."""
    offers = view.table.offers
    if can_draw(view.table) and roll(view.stream, popcount(offers) + 1) == 0:
        return NO_MOVE
    return pick(view.stream, offers)


@kernel
def lay(view: View) -> int:
    """At once, in any of the possible layouts."""
    hand, chosen, seen, by_number = view.hand, NO_LAYOUT, 0, False
    for index in range(hand.goal_count):  # any order is as even, but a seed's games depend on it
        by_number |= wilds_in(hand) >= hand.tables.goals[hand.goals[index]].size - 1
    for index in range(hand.goal_count):
        layout = _following(hand, index, NO_LAYOUT, by_number)
        while layout != NO_LAYOUT:
            seen += 1
            chosen = layout if roll(view.stream, seen) == 0 else chosen
            layout = _following(hand, index, layout, by_number)
    return chosen


@kernel
def _following(hand: Hand, index: int, layout: int, by_number: bool) -> int:
    if by_number:
        return next_by_number(hand, index, layout)
    return next_layout(hand, index, wilds_in(hand), layout)


@kernel
def hit(view: View) -> int:
    """Everything, in any order and anywhere."""
    chosen, seen = NO_MOVE, 0
    for index in range(view.table.meld_count):
        for card in each(hits_on(view, index)):
            for end in range(ends_for(view.table.melds[index], card)):
                seen += 1
                chosen = hit_move(card, index, end == 1) if roll(view.stream, seen) == 0 else chosen
    return chosen


@kernel
def timing(view: View) -> int:
    """A skip is as likely to go as any other card."""
    return int(roll(view.stream, popcount(view.hand.held)) == 0)


@kernel
def skip(view: View) -> int:
    """Any opponent who can be skipped."""
    return pick(view.stream, skippable(view))


@kernel
def discard(view: View) -> int:
    """Any card."""
    return pick(view.stream, discardable(view))


@kernel
def house_choice(view: View) -> int:
    """Any legal move."""
    return pick(view.stream, options_in(view, view.choice)) - 1
