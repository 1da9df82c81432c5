"""A turn: which decision follows which, and whose turn is next."""

from simcore.cards import SKIPS
from simcore.engine import log
from simcore.engine.log import NONE
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.seat import NO_MOVE
from simcore.engine.state import note
from simcore.games.rummy.clues import see_turn_end
from simcore.games.rummy.legal import hittable
from simcore.games.rummy.moves import discard, draw, forgo_draw, hit, lay, skip
from simcore.games.rummy.quickplay import score_card
from simcore.games.rummy.state import (
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
    State,
    View,
)
from simcore.jit import kernel
from simcore.limits import MAX_TURNS
from simcore.melds.goal_tables import goal_of


@kernel
def parting_choice(view: View) -> int:
    """A turn ends with a discard or a skip."""
    if not view.hand.held & SKIPS:
        return ASK_DISCARD
    return ASK_SKIP if view.hand.held == SKIPS else ASK_TIMING


@kernel
def next_choice(view: View) -> int:
    """After the draw: lay if it can, then hit for as long as it can, and then part with a card."""
    if view.hand.missing == 0:
        if not view.me.laid:
            return ASK_LAY
        if hittable(view):
            return ASK_HIT
    return parting_choice(view)


@kernel
def pass_turn_to(game: State, seat: int) -> int:
    """It is this seat's turn, or that of the first after it who is not skipped."""
    table = game.table
    while table.skipped >> seat & 1:
        table.skipped ^= 1 << seat
        game.rows[seat].skips_suffered += 1
        note(game, log.SKIPPED, seat)
        forgo_draw(game)
        seat = table.seats[seat].next
    game.seat = seat
    return ASK_TAKE


@kernel
def _end_turn(game: State, view: View) -> int:
    see_turn_end(game, view)
    if view.hand.size == 0:
        game.went_out, game.rows[view.seat].out = view.seat, True
        note(game, log.OUT, view.seat)
        return ROUND_OVER
    if game.table.turn == MAX_TURNS:
        note(game, log.STALL, NONE)
        return ROUND_OVER
    return pass_turn_to(game, view.me.next)


@kernel
def apply(game: State, choice: int, move: int) -> int:
    view = game.views[game.seat]
    if choice == ASK_TAKE:
        draw(game, view, move)
        return next_choice(view)
    if choice == ASK_TIMING:
        return ASK_SKIP if move else ASK_DISCARD
    if choice == ASK_DISCARD:
        discard(game, view, move)
    elif choice == ASK_SKIP:
        skip(game, view, move)
    elif move == NO_MOVE:
        return parting_choice(view)
    elif choice == ASK_HIT:
        hit(game, view, move)
        if view.hand.size:
            return next_choice(view)
    else:
        lay(game, view, move)
        if game.table.rules.quickplay:
            score_card(game, view.seat, goal_of(move))
        return ROUND_OVER if game.finished else next_choice(view)
    return _end_turn(game, view)
