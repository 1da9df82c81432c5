"""What `learned` sees of a position in the Phase 10 games."""

from typing import Annotated

from simcore.cards import NATURALS, SKIP, WILD, natural
from simcore.chance.standings import squashed
from simcore.engine.faces import numbers_in
from simcore.games.rummy.scores import points_in
from simcore.games.rummy.state import Player, Table, View
from simcore.jit import (
    Float32,
    Int8,
    Span,
    Struct,
    count_among,
    each,
    highest,
    kernel,
    popcount,
    present,
    scratch,
)
from simcore.limits import MAX_PLAYERS
from simcore.policies.learned.outlook import Outlook
from simcore.policies.learned.rummy.boneyard import Supply, describe_supply
from simcore.policies.rummy.reading import likely_goal

_LOW, _HIGH = natural(1, 0), natural(10, 0)


class GoalFeatures(Struct):
    sets: Float32
    runs: Float32
    colors: Float32
    slack: Float32  # the cards that are left after laying it


class Rival(Struct):
    laid: Float32
    nearly_out: Float32
    skipped: Float32
    ahead: Float32  # in phases, or their like
    points_ahead: Float32
    finishing: Float32
    takes: Float32
    goal: GoalFeatures


class _Rivals(Struct):
    by_seat: Annotated[Span[Rival], MAX_PLAYERS]


class PositionFeatures(Struct):
    outlook: Outlook
    goal: GoalFeatures
    laid: Float32
    complete: Float32
    cards: Float32
    nearly_out: Float32
    wilds: Float32
    skips: Float32
    points: Float32
    loose_points: Float32  # of its highest card that is not needed
    hittable: Float32
    left: Float32
    finishing: Float32
    urgency: Float32
    fixed_rounds: Float32
    crowd: Float32
    duel: Float32
    turns: Float32
    opening: Float32
    rivals_laid: Float32
    rivals_nearly_out: Float32
    most_nearly_out: Float32
    rivals_level: Float32  # on its phase or further
    points_behind_those: Float32
    unseen_hits: Float32
    unseen_wilds: Float32
    offers: Float32
    few_hidden: Float32
    following: Rival
    second: Rival
    previous: Rival
    leader: Rival
    supply: Supply
    offered_hits: Float32
    rivals_at_one: Float32  # card
    peers_yet_to_lay: Float32


@kernel
def hand_points(table: Table) -> float:
    """Those of a lost hand, which is the scale of any scoring."""
    return max(7.5 * table.rules.points[_LOW] + 2.5 * table.rules.points[_HIGH], 1.0)


@kernel
def goal_scale(table: Table) -> float:
    return 5 / max(table.rules.target, 5)


@kernel
def _left(table: Table, player: Player) -> float:
    """Phases, rounds, or usual phase cards."""
    rules = table.rules
    if rules.quickplay:
        return (rules.target - player.score) * goal_scale(table)
    return rules.rounds - table.round if rules.rounds else max(rules.phases - player.phase, 1)


@kernel
def _describe_goal(goal: GoalFeatures, table: Table, player: Player) -> None:
    target, is_open = likely_goal(table, player), 1 - (player.laid | table.rules.quickplay)
    goal.sets, goal.runs = target.has_set & is_open, target.has_run & is_open
    goal.colors = target.has_color & is_open
    goal.slack = (table.rules.hand_size - target.size) * is_open / 3


@kernel
def describe_rival(rival: Rival, view: View, seat: int) -> tuple[float, float, float]:
    """Gives what it has left, the points by which it is ahead, and how nearly it is out."""
    table, player = view.table, view.table.seats[seat]
    left, nearly_out = _left(table, player), 1.5 * player.laid / (player.size + 0.5)
    ahead = (view.me.score - player.score) * (not table.rules.quickplay) / hand_points(table)
    rival.laid, rival.nearly_out, rival.skipped = player.laid, nearly_out, table.skipped >> seat & 1
    rival.ahead = 2 * squashed((_left(table, view.me) - left) / 2)
    rival.points_ahead = 2 * squashed(ahead / 2)
    rival.finishing, rival.takes = max(2 - left, 0.0), popcount(player.taken) / 2
    _describe_goal(rival.goal, table, player)
    return left, ahead, nearly_out


@kernel
def _describe_rivals(position: PositionFeatures, view: View) -> None:
    table, rivals, own_left = view.table, scratch(_Rivals), _left(view.table, view.me)
    leader = previous = view.me.next
    most, least_left, behind, share = -1e9, own_left, -4.0, 1 / (table.players - 1)
    laid = level = level_unlaid = at_one = 0
    all_nearly_out = most_nearly_out = 0.0
    for seat in each(table.playing ^ 1 << view.seat):
        player = table.seats[seat]
        left, ahead, nearly_out = describe_rival(rivals.by_seat[seat], view, seat)
        threat = player.laid * (not table.rules.quickplay) - left + ahead / 2
        is_level = left <= own_left
        leader, most = leader + (seat - leader) * (threat > most), max(threat, most)
        previous += (seat - previous) * (player.next == view.seat)
        least_left, behind = min(left, least_left), max(behind, ahead - 1e9 * (not is_level))
        laid, at_one = laid + player.laid, at_one + (player.laid & (player.size == 1))
        level, level_unlaid = level + is_level, level_unlaid + (is_level > player.laid)
        all_nearly_out = all_nearly_out + nearly_out
        most_nearly_out = max(most_nearly_out, nearly_out)
    position.rivals_laid, position.rivals_at_one = laid * share, at_one
    position.rivals_level, position.peers_yet_to_lay = level * share, level_unlaid * share
    position.rivals_nearly_out, position.most_nearly_out = all_nearly_out, most_nearly_out
    position.urgency, position.points_behind_those = 2 / (1 + least_left), 2 * squashed(behind / 2)
    following = view.me.next
    following = table.seats[following].next if table.skipped >> following & 1 else following
    if following != view.seat:
        position.following = rivals.by_seat[following]
    if table.seats[following].next != view.seat:
        position.second = rivals.by_seat[table.seats[following].next]
    position.previous, position.leader = rivals.by_seat[previous], rivals.by_seat[leader]


@kernel
def describe_position(
    position: PositionFeatures, view: View, unseen: Span[Int8], loose: int
) -> None:
    """All but its outlook. `loose` is the set of the naturals that the hand can spare."""
    table, hand, me, rules = view.table, view.hand, view.me, view.table.rules
    _describe_goal(position.goal, table, me)
    _describe_rivals(position, view)
    position.laid, position.complete = me.laid, hand.missing == 0 and not me.laid
    position.cards, position.nearly_out = me.laid * hand.size / 4, me.laid * 1.5 / (hand.size + 0.5)
    position.wilds, position.skips = hand.count[WILD] / 2, hand.count[SKIP]
    position.points = points_in(hand, rules) / hand_points(table)
    position.loose_points = 6 * rules.points[highest(loose)] / hand_points(table) if loose else 0.0
    position.hittable = count_among(hand.count, table.wanted & loose) / 2
    position.left = squashed(_left(table, me) / 4)
    position.finishing = max(2 - _left(table, me), 0.0)
    position.fixed_rounds, position.duel = rules.rounds > 0, table.players == 2
    turns = table.turn / table.players
    position.crowd = (table.players - 4) / 2
    position.turns = 2 * squashed(turns / 6)
    position.opening = 1 / (1 + turns)
    pool = count_among(unseen, present(unseen)) + 1
    position.unseen_hits = 3 * count_among(unseen, table.wanted & NATURALS) / pool
    position.unseen_wilds, position.few_hidden = 10 * unseen[WILD] / pool, 5 / (table.hidden + 5)
    if rules.boneyard:
        position.offers = popcount(numbers_in(table.offers & NATURALS)) / 24
        position.offered_hits = 2 * squashed(
            count_among(table.face_up, table.offers & table.wanted)
        )
        if not me.laid:
            describe_supply(position.supply, view, unseen, table.offers)
