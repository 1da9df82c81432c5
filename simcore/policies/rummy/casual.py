"""`casual`: a person who knows the rules and no more, but for the tips that they follow."""

from simcore.cards import NATURALS, WILD, WILDS, between
from simcore.engine.faces import count_alike, numbers_in, same_number
from simcore.engine.streams import pick
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.state import View
from simcore.jit import count_among, each, highest, kernel, lowest, scratch
from simcore.melds.assignment import Assignment
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful, spare
from simcore.policies.rummy import greedy, melds, skips, tips
from simcore.policies.rummy.reading import likely_goal, next_player, rival_has_laid
from simcore.policies.tips import aimed_by_value, fewest, follows, rather

_MIDDLE = between(3, 10)
_PATIENCE = 25  # turns each, after which nobody lies in wait


@kernel
def _as_aimed(view: View, sketch: Hand) -> Hand:
    has_choice = view.table.rules.quickplay and view.hand.missing > 0
    return (
        aimed_by_value(sketch, view.hand) if has_choice and follows(view, tips.AIM) else view.hand
    )


@kernel
def take(view: View) -> int:
    """A wild, or a card that it needs or can hit, else a hidden one."""
    table = view.table
    if table.offers & WILDS or view.me.laid or not can_draw(table):
        return greedy.take(view)
    hand = _as_aimed(view, scratch(Hand))
    useful = helpful(hand, table.offers) * (hand.missing == 1 or not follows(view, tips.SECRET))
    return lowest(useful) if useful else NO_MOVE


@kernel
def lay(view: View) -> int:
    """At once, as greedy."""
    layout = melds.lay(view) if follows(view, tips.LAY_MOST) else greedy.lay(view)
    is_early = view.table.turn < _PATIENCE * view.table.players and not rival_has_laid(view)
    if follows(view, tips.AMBUSH) and is_early:
        left = scratch(Assignment)
        melds.lay_and_hit(left, view, layout)
        return layout if count_among(left.left, NATURALS) <= 1 else NO_MOVE
    return layout


@kernel
def hit(view: View) -> int:
    """Everything, as greedy."""
    return melds.hit(view) if follows(view, tips.LAY_MOST) else greedy.hit(view)


@kernel
def timing(view: View) -> int:
    """Play a skip at once."""
    return skips.hold(view) if follows(view, tips.SAVE_SKIP) else greedy.timing(view)


@kernel
def skip(view: View) -> int:
    """The next player."""
    if follows(view, tips.SKIP_LEADER):
        return skips.leader(view)
    return skips.closest(view) if follows(view, tips.SKIP_CLOSEST) else greedy.skip(view)


@kernel
def _is_hopeless(view: View) -> bool:
    is_pressed = False
    for seat in each(view.table.playing ^ 1 << view.seat):
        is_pressed |= view.table.seats[seat].laid and view.table.seats[seat].size <= 2
    return is_pressed and view.hand.missing >= 3


@kernel
def _for_the_phase(view: View, hand: Hand, cards: int) -> int:
    """The tips for a hand that has yet to be laid."""
    has_set, has_run, doubled, left = False, False, 0, scratch(Counts)
    table, rival = view.table, next_player(view)
    for index in range(hand.goal_count):
        has_set |= hand.tables.goals[hand.goals[index]].has_set
        has_run |= hand.tables.goals[hand.goals[index]].has_run
    for card in each(cards):
        doubled |= (count_alike(hand.count, card) > 1) << card
        left.of[card] = -count_alike(table.face_up, card) - count_alike(table.spent, card)
    cards = rather(view, tips.KEEP_HITS, cards, ~table.wanted)
    cards = rather(view, tips.KEEP_PAIRS, cards, ~doubled * has_set)
    cards = rather(view, tips.NO_DOUBLES, cards, doubled * (has_run and not has_set))
    collects = likely_goal(table, rival).has_set and not rival.laid
    cards = rather(view, tips.WATCH, cards, ~numbers_in(rival.taken & NATURALS) * collects)
    cards = rather(view, tips.COUNT, cards, fewest(left.of, cards))
    return rather(view, tips.ENDS, cards, ~_MIDDLE * has_run)


@kernel
def discard(view: View) -> int:
    """Any natural that it does not need."""
    hand = _as_aimed(view, scratch(Hand))
    cards = spare(hand, NATURALS)
    if follows(view, tips.GIVE_UP) and _is_hopeless(view):
        return WILD if hand.held & WILDS else highest(hand.held & NATURALS)
    if not cards:
        return greedy.discard(view)
    cards = rather(view, tips.STARVE, cards, ~view.table.wanted * next_player(view).laid)
    cards = cards if view.me.laid else _for_the_phase(view, hand, cards)
    return pick(view.stream, rather(view, tips.HIGH, cards, same_number(highest(cards))))
