"""How `expert` lays and hits: so as to be left with the fewest cards."""

from simcore.cards import HIGHEST_NUMBER, NATURALS, WILD
from simcore.engine.faces import with_number
from simcore.jit import copy, count_among, highest, kernel, scratch
from simcore.melds.book import NO_LAYOUT, goal_of, option_in
from simcore.melds.filling import Filling, fill
from simcore.melds.hand import wilds_in
from simcore.melds.layouts import next_layout
from simcore.rummy.piles import extend, first_pile_for, hit_move, hittable, start_pile
from simcore.rummy.state import Pile, View

_MOST_LAYOUTS = 40


@kernel
def _hit_on(pile: Pile, filling: Filling) -> None:
    while pile.wants & filling.free & NATURALS:
        card = highest(pile.wants & filling.free & NATURALS)
        extend(pile, card, False)
        filling.left[card] -= 1
        filling.free ^= (filling.left[card] == 0) << card


@kernel
def _burden_after(view: View, layout: int) -> int:
    """The naturals left after laying and hitting, with their height as the tie-break."""
    hand, filling, pile = view.hand, scratch(Filling), scratch(Pile)
    groups = hand.book.goals[goal_of(layout)].groups
    fill(filling, hand, layout, groups)
    for group in range(groups):
        start_pile(pile, option_in(hand.book, layout, group))
        _hit_on(pile, filling)
    for index in range(view.table.pile_count):
        copy(pile, view.table.piles[index])
        _hit_on(pile, filling)
    return 64 * count_among(filling.left, NATURALS) + highest(filling.free & NATURALS)


@kernel
def lay(view: View) -> int:
    """At once: the card worth most, in the way that leaves the fewest cards after hitting."""
    hand, best, best_rank = view.hand, NO_LAYOUT, (-1, 0)
    for index in range(hand.goal_count):
        goal, tried = hand.goals[index], 0
        layout = next_layout(hand, goal, wilds_in(hand), NO_LAYOUT)
        while layout != NO_LAYOUT and tried < _MOST_LAYOUTS:
            following = next_layout(hand, goal, wilds_in(hand), layout)
            no_choice = hand.goal_count == 1 and not tried and following == NO_LAYOUT
            rank = (hand.book.goals[goal].points, 0 if no_choice else -_burden_after(view, layout))
            if rank > best_rank:
                best, best_rank = layout, rank
            layout, tried = following, tried + 1
    return best


@kernel
def _place_wild(view: View) -> int:
    """Where it brings a run nearest to a natural in hand, else where it changes nothing."""
    table, held = view.table, view.hand.held
    for gap in range(2, wilds_in(view.hand) + 2):
        for index in range(table.pile_count):
            pile = table.piles[index]
            reachable = held & pile.family * pile.is_run
            if pile.high + gap <= HIGHEST_NUMBER and reachable & with_number(pile.high + gap):
                return hit_move(WILD, index, False)
            if pile.low > gap and reachable & with_number(pile.low - gap):
                return hit_move(WILD, index, True)
    for index in range(table.pile_count):
        if not table.piles[index].is_run:
            return hit_move(WILD, index, False)
    return hit_move(WILD, first_pile_for(table, WILD), False)


@kernel
def hit(view: View) -> int:
    """Everything: on runs first, which may then take more, and wilds to bridge gaps."""
    table, naturals = view.table, hittable(view) & NATURALS
    if not naturals:
        return _place_wild(view)
    for index in range(table.pile_count):
        if table.piles[index].is_run and table.piles[index].wants & naturals:
            return hit_move(highest(table.piles[index].wants & naturals), index, False)
    return hit_move(highest(naturals), first_pile_for(table, highest(naturals)), False)
