"""`random`: lays and hits whenever it can, and chooses evenly among the legal moves."""

from simcore.cards import HIGHEST_NUMBER, SKIPS, WILD
from simcore.engine.dice import pick, roll
from simcore.engine.seat import NO_MOVE
from simcore.jit import each, kernel, popcount
from simcore.melds.book import NO_LAYOUT
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout
from simcore.rummy.moves import can_draw, skippable
from simcore.rummy.piles import hit_move, hittable
from simcore.rummy.state import View


@kernel
def take(view: View) -> int:
    """Any face-up card or a hidden one."""
    offers = view.table.offers
    if can_draw(view.table) and roll(view.dice, popcount(offers) + 1) == 0:
        return NO_MOVE
    return pick(view.dice, offers)


@kernel
def lay(view: View) -> int:
    """At once, in any of the possible ways."""
    hand, chosen, seen = view.hand, NO_LAYOUT, 0
    for index in range(hand.goal_count):
        layout = next_layout(hand, hand.goals[index], wilds_in(hand), NO_LAYOUT)
        while layout != NO_LAYOUT:
            seen += 1
            chosen = layout if roll(view.dice, seen) == 0 else chosen
            layout = next_layout(hand, hand.goals[index], wilds_in(hand), layout)
    return chosen


@kernel
def hit(view: View) -> int:
    """Everything, in any order and anywhere."""
    chosen, seen = NO_MOVE, 0
    for index in range(view.table.pile_count):
        pile = view.table.piles[index]
        for card in each(hittable(view) & pile.wants):
            both_ends = card == WILD and pile.low > 1 and pile.high < HIGHEST_NUMBER and pile.is_run
            for end in range(1 + both_ends):
                seen += 1
                chosen = hit_move(card, index, end == 1) if roll(view.dice, seen) == 0 else chosen
    return chosen


@kernel
def timing(view: View) -> int:
    """A skip is as likely to go as any other card."""
    return int(roll(view.dice, popcount(view.hand.held)) == 0)


@kernel
def skip(view: View) -> int:
    """Any opponent who can be skipped."""
    return pick(view.dice, skippable(view))


@kernel
def discard(view: View) -> int:
    """Any card."""
    return pick(view.dice, view.hand.held & ~SKIPS)
