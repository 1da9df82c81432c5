"""What the table tells about the rivals, and about the cards that will find a place on it."""

from simcore.cards import NATURALS
from simcore.engine.faces import number_of, same_color, same_number, with_number
from simcore.jit import Int8, Row, count_among, each, kernel, popcount
from simcore.melds.book import NO_LAYOUT, Target, goal_of, option_in
from simcore.melds.hand import Hand
from simcore.melds.layouts import likely_layout
from simcore.policies.rummy.weights import weights_of
from simcore.rummy.state import Player, Table, View


@kernel
def rivals_of(view: View) -> int:
    return view.table.playing ^ 1 << view.seat


@kernel
def rival_has_laid(view: View) -> bool:
    return view.table.pile_count > 0 and view.table.piles[0].owner != view.seat


@kernel
def lead_of(view: View, rival: Player) -> float:
    """How far a rival is ahead, in phases or their like."""
    if view.table.rules.quickplay:
        return (rival.score - view.me.score) / 2
    return rival.phase - view.me.phase


@kernel
def goal_guess(table: Table, player: Player) -> Target:
    """The phase that a player is on, or one of those that they may choose."""
    rules = table.rules
    return rules.book.goals[
        table.shown[0] if rules.quickplay else min(player.phase, rules.phases - 1)
    ]


@kernel
def numbers_in(cards: int) -> int:
    """Every natural that shares its number with one of these."""
    pairs = cards | cards >> 2
    return ((pairs | pairs >> 1) & 0x111111111111) * 15


@kernel
def collected_by_rivals(view: View) -> int:
    collected = 0
    for seat in each(rivals_of(view)):
        rival = view.table.seats[seat]
        collected |= rival.taken * (goal_guess(view.table, rival).has_set & (not rival.laid))
    return numbers_in(collected)


@kernel
def near_runs(table: Table) -> int:
    """The cards that a run would take after one more."""
    near = 0
    for index in range(table.pile_count):
        pile = table.piles[index]
        ends = with_number(max(pile.low - 2, 0)) | with_number(pile.high + 2)
        near |= (ends & pile.family) * pile.is_run
    return near


@kernel
def fitting_own_groups(hand: Hand) -> int:
    """The naturals that could be hit on the groups that the hand is likely to lay."""
    layout, fitting = likely_layout(hand), 0
    for group in range(hand.book.goals[goal_of(layout)].groups if layout != NO_LAYOUT else 0):
        option = option_in(hand.book, layout, group)
        low, high = option.numbers[0], option.numbers[option.size - 1]
        ends = with_number(low - 1) | with_number(high + 1) if option.is_run else NATURALS
        fitting |= option.family & ends
    return fitting


@kernel
def danger_of(view: View, card: int, unseen: Row[Int8]) -> float:
    """How much harm a discard may do in the next player's hands."""
    table, weights = view.table, weights_of(view)
    rival = table.seats[view.me.next]
    if rival.skipped:
        rival = table.seats[rival.next]
    if rival.laid:
        harm = weights.feed_hit_laid if view.me.laid else weights.feed_hit
        return harm * (table.wanted >> card & 1)
    goal, number = goal_guess(table, rival), same_number(card)
    if goal.has_color:
        alike = popcount(rival.taken & same_color(card)) - popcount(
            rival.discarded & same_color(card)
        )
        danger = weights.feed_taken * alike
    else:
        took_one = rival.taken & number != 0
        danger = weights.feed_taken * took_one * (goal.has_set - goal.has_run)
        danger -= weights.feed_refused * (rival.discarded & number != 0)
        danger += weights.feed_live * goal.has_set * count_among(unseen, number)
        danger += weights.feed_middle * goal.has_run * min(number_of(card), 13 - number_of(card), 4)
    return danger * max(1 + weights.feed_lead * lead_of(view, rival), 0.0)
