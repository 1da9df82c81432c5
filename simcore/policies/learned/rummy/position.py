"""What `learned` sees of a position in the Phase 10 games."""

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
)
from simcore.policies.learned.outlook import Outlook
from simcore.policies.rummy.reading import likely_goal, next_player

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
def _points_ahead(view: View, rival: Player) -> float:
    return (
        0.0
        if view.table.rules.quickplay
        else (view.me.score - rival.score) / hand_points(view.table)
    )


@kernel
def _nearly_out(player: Player) -> float:
    return 1.5 * player.laid / (player.size + 0.5)


@kernel
def _describe_goal(goal: GoalFeatures, table: Table, player: Player) -> None:
    if not (player.laid or table.rules.quickplay):
        target = likely_goal(table, player)
        goal.sets, goal.runs, goal.colors = target.has_set, target.has_run, target.has_color
        goal.slack = (table.rules.hand_size - target.size) / 3


@kernel
def describe_rival(rival: Rival, view: View, seat: int) -> None:
    table, player = view.table, view.table.seats[seat]
    rival.laid, rival.nearly_out, rival.skipped = (
        player.laid,
        _nearly_out(player),
        table.skipped >> seat & 1,
    )
    rival.ahead = 2 * squashed((_left(table, view.me) - _left(table, player)) / 2)
    rival.points_ahead = 2 * squashed(_points_ahead(view, player) / 2)
    rival.finishing, rival.takes = max(2 - _left(table, player), 0.0), popcount(player.taken) / 2
    _describe_goal(rival.goal, table, player)


@kernel
def _describe_rivals(position: PositionFeatures, view: View) -> None:
    table, leader, most, least_left = view.table, view.me.next, -1e9, _left(view.table, view.me)
    previous, behind = view.me.next, -4.0
    for seat in each(table.playing ^ 1 << view.seat):
        player = table.seats[seat]
        left, share = _left(table, player), 1 / (table.players - 1)
        threat = player.laid * (not table.rules.quickplay) - left + _points_ahead(view, player) / 2
        leader, most = seat if threat > most else leader, max(threat, most)
        previous, least_left = seat if player.next == view.seat else previous, min(left, least_left)
        position.rivals_laid += player.laid * share
        position.rivals_nearly_out += _nearly_out(player)
        position.most_nearly_out = max(position.most_nearly_out, _nearly_out(player))
        if left <= _left(table, view.me):
            position.rivals_level += share
            behind = max(behind, _points_ahead(view, player))
    position.urgency, position.points_behind_those = 2 / (1 + least_left), 2 * squashed(behind / 2)
    following = (
        table.seats[view.me.next].next if table.skipped >> view.me.next & 1 else view.me.next
    )
    if following != view.seat:
        describe_rival(position.following, view, following)
    if next_player(view).next != view.seat:
        describe_rival(position.second, view, next_player(view).next)
    describe_rival(position.previous, view, previous)
    if leader == previous or leader == following:
        position.leader = position.previous if leader == previous else position.following
    else:
        describe_rival(position.leader, view, leader)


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
    position.left, position.finishing = (
        squashed(_left(table, me) / 4),
        max(2 - _left(table, me), 0.0),
    )
    position.fixed_rounds, position.duel = rules.rounds > 0, table.players == 2
    turns = table.turn / table.players
    position.crowd, position.turns, position.opening = (
        (table.players - 4) / 2,
        2 * squashed(turns / 6),
        1 / (1 + turns),
    )
    pool = count_among(unseen, present(unseen)) + 1
    position.unseen_hits = 3 * count_among(unseen, table.wanted & NATURALS) / pool
    position.unseen_wilds, position.few_hidden = 10 * unseen[WILD] / pool, 5 / (table.hidden + 5)
    position.offers = popcount(numbers_in(table.offers & NATURALS)) / 24 * rules.boneyard
