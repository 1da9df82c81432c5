"""What a view tells in every game."""

from simcore.cards import NATURALS, TILES
from simcore.engine import streams
from simcore.engine.faces import contains
from simcore.engine.view import BaseView, run_closure
from simcore.games.hands import View
from simcore.jit import kernel, present, scratch
from simcore.melds import queries
from simcore.melds.goal_tables import CompiledGoal
from simcore.melds.hand import Hand
from simcore.melds.updates import aim_alone
from simcore.plugins.guard import guarded_of
from simcore.plugins.methods.registry import Members, checked_card, checked_index, in_all, player_at


@in_all
def seat(view: BaseView) -> int:
    return view.seat


@in_all
def turn(view: View) -> int:
    return int(view.table.turn)


@in_all
def hidden(view: View) -> int:
    return int(view.table.hidden)


@in_all
def score(view: View, seat: int) -> int:
    return int(player_at(view, seat).score)


@in_all
def hand(view: View) -> Members:
    return view.hand.held


@in_all
def count(view: View, card: int) -> int:
    return view.hand.count[checked_card(card)]


@in_all
def missing(view: View) -> int:
    return view.hand.missing


@in_all
def missing_with(view: View, card: int) -> int:
    return view.hand.missing - (
        view.hand.missing > 0 and queries.helps(view.hand, checked_card(card))
    )


@in_all
def missing_without(view: View, card: int) -> int:
    if not contains(view.hand.held, card):
        raise ValueError("missing_without was asked about a card that is not in the hand")
    return view.hand.missing + 1 - queries.can_spare(view.hand, card)


@in_all
def helpful(view: View) -> Members:
    return queries.helpful(view.hand, present(view.table.rules.stock.copies))


@in_all
def spare(view: View) -> Members:
    return queries.spare(view.hand, NATURALS | TILES)


@in_all
def roll(view: BaseView, sides: int) -> int:
    if not 0 < sides <= 1 << 31:
        raise ValueError("roll takes 1 to 2**31 sides")
    return streams.roll(view.stream, sides)


@in_all
def inherited(view: BaseView) -> int:
    own, view.inheriting = view.own, True
    move = run_closure(view, guarded_of(view).inherited)
    view.own, view.inheriting = own, False
    return move


@in_all
def players(view: View) -> int:
    return int(view.table.players)


@in_all
def round(view: View) -> int:
    return int(view.table.round)


@in_all
def starter(view: View) -> int:
    return int(view.table.starter)


@in_all
def open_goals(view: View) -> int:
    return int(view.hand.goal_count)


@in_all
def open_goal(view: View, place: int) -> int:
    return view.hand.goals[checked_index(place, view.hand.goal_count)] + 1


@kernel
def _goal(view: View, goal: int) -> CompiledGoal:
    goals = view.table.rules.tables.goals
    return goals[checked_index(goal - 1, len(goals))]


@in_all
def goal_points(view: View, goal: int) -> int:
    return _goal(view, goal).points


@in_all
def goal_groups(view: View, goal: int) -> int:
    return _goal(view, goal).groups


@in_all
def goal_group_size(view: View, goal: int, group: int) -> int:
    target = _goal(view, goal)
    return view.table.rules.tables.options[
        target.first_option[checked_index(group, target.groups)]
    ].size


@in_all
def goal_group_cards(view: View, goal: int, group: int) -> Members:
    target, cards = _goal(view, goal), 0
    for option in range(target.options[checked_index(group, target.groups)]):
        cards |= view.table.rules.tables.options[target.first_option[group] + option].reach
    return cards


@kernel
def _aim_alone(sketch: Hand, view: View, goal: int) -> None:
    _goal(view, goal)
    aim_alone(sketch, view.hand, goal - 1)


@in_all
def missing_for(view: View, goal: int) -> int:
    sketch = scratch(Hand)
    _aim_alone(sketch, view, goal)
    return sketch.missing


@in_all
def helpful_for(view: View, goal: int) -> Members:
    sketch = scratch(Hand)
    _aim_alone(sketch, view, goal)
    return queries.helpful(sketch, present(view.table.rules.stock.copies))
