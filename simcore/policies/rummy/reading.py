"""What the table tells about the rivals, and about the cards that will find a place on it."""

from typing import Annotated

from simcore.cards import NATURALS
from simcore.engine.faces import count_alike, number_of, numbers_in, same_color
from simcore.games.rummy.melds import beyond_ends
from simcore.games.rummy.state import Player, Table, View, goal_due
from simcore.jit import Int8, Span, Struct, clear, kernel, popcount
from simcore.melds.goal_tables import NO_LAYOUT, CompiledGoal, goal_of, option_in
from simcore.melds.hand import Hand
from simcore.melds.layouts import likely_layout
from simcore.policies.rummy.numbers import numbers_of


@kernel
def rival_has_laid(view: View) -> bool:
    own_groups = view.hand.tables.goals[view.me.goal].groups if view.me.laid else 0
    return view.table.meld_count > own_groups


@kernel
def lead_of(view: View, rival: Player) -> float:
    """How far a rival is ahead, in phases or their like."""
    if view.table.rules.quickplay:
        return (rival.score - view.me.score) / 2
    return rival.phase - view.me.phase


@kernel
def likely_goal(table: Table, player: Player) -> CompiledGoal:
    """The phase that a player is on, or one of those that they may choose."""
    rules = table.rules
    return rules.tables.goals[table.shown[0] if rules.quickplay else goal_due(table, player)]


@kernel
def near_runs(table: Table) -> int:
    """The cards that a run would take after one more."""
    near = 0
    for index in range(table.meld_count):
        meld = table.melds[index]
        near |= beyond_ends(meld.eligible, meld.low, meld.high, 2 * meld.step) * (meld.step > 0)
    return near


@kernel
def fitting_own_groups(hand: Hand) -> int:
    """The naturals that could be hit on the groups that the hand is likely to lay."""
    layout, fitting = likely_layout(hand), 0
    for group in range(hand.tables.goals[goal_of(layout)].groups if layout != NO_LAYOUT else 0):
        option = option_in(hand.tables, layout, group)
        low, high = option.numbers[0], option.numbers[option.size - 1]
        fitting |= (
            beyond_ends(option.eligible, low, high, option.step) if option.step else option.eligible
        )
    return fitting


@kernel
def next_player(view: View) -> Player:
    rival = view.table.seats[view.me.next]
    return view.table.seats[rival.next] if view.table.skipped >> view.me.next & 1 else rival


@kernel
def colors_matter(view: View) -> bool:
    hand, wanted, rival = view.hand, view.table.wanted & NATURALS, next_player(view)
    matter = wanted != numbers_in(wanted)
    for index in range(hand.goal_count):
        matter |= hand.tables.goals[hand.goals[index]].has_color
    return matter or (likely_goal(view.table, rival).has_color and not rival.laid)


class Threat(Struct):
    """How a discard may serve the next player: some sets of cards, and what each of them weighs."""

    takes: int
    if_taken: float
    refuses: int
    if_refused: float
    for_each_live: float
    for_middle: float
    by_color: Annotated[Span[float], 4]


@kernel
def size_up(threat: Threat, view: View) -> None:
    numbers, rival = numbers_of(view), next_player(view)
    goal = likely_goal(view.table, rival)
    clear(threat)
    if rival.laid:
        threat.takes, threat.if_taken = view.table.wanted, numbers.feed_hit
    elif goal.has_color:
        for color in range(4):
            taken, refused = rival.taken & same_color(color), rival.refused & same_color(color)
            threat.by_color[color] = numbers.feed_taken * (popcount(taken) - popcount(refused))
    else:
        threat.takes, threat.refuses = numbers_in(rival.taken), numbers_in(rival.refused)
        threat.if_taken = numbers.feed_taken * (goal.has_set - goal.has_run)
        threat.if_refused = numbers.feed_refused
        threat.for_each_live = numbers.feed_live * goal.has_set
        threat.for_middle = numbers.feed_middle * goal.has_run


@kernel
def danger_of(threat: Threat, card: int, unseen: Span[Int8]) -> float:
    danger = threat.if_taken * (threat.takes >> card & 1)
    danger -= threat.if_refused * (threat.refuses >> card & 1)
    danger += threat.for_each_live * count_alike(unseen, card)
    middle = min(number_of(card), 13 - number_of(card), 4)
    return danger + threat.for_middle * middle + threat.by_color[card & 3]
