"""Which moves are legal. Nothing else decides that."""

from simcore.cards import SKIPS, WILD
from simcore.engine.faces import contains
from simcore.engine.protocol import Moves, add_move, add_moves, is_among, or_none
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.choices import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
)
from simcore.games.rummy.declaring import phases_left
from simcore.games.rummy.melds import ends_open, hit_move, parts_of_hit
from simcore.games.rummy.offers import can_draw
from simcore.games.rummy.saving import saved_cards
from simcore.games.rummy.state import Meld, View
from simcore.jit import each, kernel
from simcore.melds.goal_tables import NO_LAYOUT
from simcore.melds.layouts import can_lay, next_of_any_goal

_NO_OR_YES = 0b11


@kernel
def skippable(view: View) -> int:
    """The seats that may be skipped. The one before is never waiting on a skip, so there is one."""
    table = view.table
    seats = table.playing & ~table.skipped & ~(1 << view.seat)
    return seats & 1 << view.me.next if table.rules.skip_next_only else seats


@kernel
def discardable(view: View) -> int:
    return view.hand.held & ~SKIPS


@kernel
def hittable(view: View) -> int:
    """The set of cards that a seat which has laid may hit now."""
    keeps_last = not view.table.rules.may_hit_last
    return view.hand.held & view.table.wanted if view.hand.size > keeps_last else 0


@kernel
def ends_for(meld: Meld, card: int) -> int:
    """A wild may go to either end of a run that is open at both."""
    is_low_open, is_high_open = ends_open(meld)
    return 1 + (card == WILD and meld.step > 0 and is_low_open and is_high_open)


@kernel
def options_in(view: View, choice: int) -> int:
    if choice == ASK_TAKE:
        return or_none(view.table.offers, can_draw(view.table))
    if choice == ASK_DISCARD:
        return or_none(discardable(view), False)
    if choice == ASK_DECLARE:
        return or_none(phases_left(view.me, view.table.rules) << 1, False)
    if choice == ASK_RETRIEVE or choice == ASK_SAVE:
        return or_none(view.hand.held if choice == ASK_SAVE else saved_cards(view), True)
    return or_none(skippable(view) if choice == ASK_SKIP else _NO_OR_YES, False)


@kernel
def is_legal(view: View, choice: int, move: int) -> bool:
    if choice == ASK_LAY:
        return move == NO_MOVE or can_lay(view.hand, move)
    if choice == ASK_HIT:
        card, index, _ = parts_of_hit(move)
        is_meld = 0 <= index < view.table.meld_count
        may_stop = move == NO_MOVE and not view.me.floats
        return may_stop or (is_meld and contains(hits_on(view, index), card))
    return is_among(options_in(view, choice), move)


@kernel
def hits_on(view: View, index: int) -> int:
    return view.hand.held & view.table.melds[index].wants


@kernel
def list_moves(view: View, choice: int, moves: Moves) -> int:
    if choice == ASK_LAY:
        layout = next_of_any_goal(view.hand, NO_LAYOUT)
        while layout != NO_LAYOUT:
            add_move(moves, layout)
            layout = next_of_any_goal(view.hand, layout)
    elif choice == ASK_HIT:
        for index in range(view.table.meld_count):
            for card in each(hits_on(view, index)):
                for end in range(ends_for(view.table.melds[index], card)):
                    add_move(moves, hit_move(card, index, end == 1))
    is_listed = choice == ASK_LAY or choice == ASK_HIT
    add_moves(moves, or_none(0, not view.me.floats) if is_listed else options_in(view, choice))
    return 0
