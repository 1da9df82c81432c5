"""A turn: which decision follows which, and whose turn is next."""

from simcore.cards import SKIP, SKIPS
from simcore.engine import log
from simcore.engine.log import NONE
from simcore.engine.protocol import ROUND_OVER
from simcore.engine.state import note
from simcore.engine.view import NO_MOVE, USUAL_CHOICES
from simcore.games.rummy.choices import (
    ASK_DECLARE,
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_RETRIEVE,
    ASK_SAVE,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
)
from simcore.games.rummy.clues import see_turn_end
from simcore.games.rummy.declaring import declare
from simcore.games.rummy.legal import hittable
from simcore.games.rummy.moves import discard, draw, forgo_draw, hit, lay, seat_from, skip
from simcore.games.rummy.offers import is_used_up, offer_to
from simcore.games.rummy.quickplay import score_card
from simcore.games.rummy.saving import may_retrieve, may_save, retrieve, save
from simcore.games.rummy.state import NOBODY, State, View
from simcore.jit import kernel, outlined, rarely
from simcore.limits import MAX_TURNS
from simcore.melds.goal_tables import goal_of


@kernel
def throwing_choice(view: View) -> int:
    """A discard or a skip."""
    if not view.hand.held & SKIPS:
        return ASK_DISCARD
    return ASK_SKIP if view.hand.held == SKIPS else ASK_TIMING


@kernel
def parting_choice(view: View) -> int:
    """A turn ends with a card that is saved or thrown."""
    return ASK_SAVE if rarely(may_save(view)) else throwing_choice(view)


@kernel
def opening_choice(view: View) -> int:
    table = view.table
    if rarely(table.rules.floating or table.rules.save_pile):
        offer_to(table, view.me)
        if may_retrieve(view):
            return ASK_RETRIEVE
    return ASK_TAKE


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
    return opening_choice(game.views[seat])


@kernel
def open_play(game: State) -> int:
    """It is the starter's turn, once all from the starter on have declared."""
    table = game.table
    seat = seat_from(table.playing, game.starter)
    for _ in range(table.players * (table.rules.declare_phase and not table.tiebreak)):
        if not table.seats[seat].has_declared:
            game.seat = seat
            return ASK_DECLARE
        seat = table.seats[seat].next
    return pass_turn_to(game, seat)


@kernel
def open_with(game: State, turned_up: int) -> int:
    game.table.skipped = (turned_up == SKIP) << seat_from(game.table.playing, game.starter)
    return open_play(game)


@kernel
def _end_turn(game: State, view: View, has_hit_last: bool) -> int:
    table = game.table
    see_turn_end(game, view)
    if rarely(table.rules.floating and has_hit_last):
        view.me.floats, table.discarder = True, NOBODY
        note(game, log.FLOAT, view.seat)
    elif view.hand.size == 0:
        game.went_out, game.rows[view.seat].out = view.seat, True
        note(game, log.OUT, view.seat)
        return ROUND_OVER
    if table.turn == MAX_TURNS or rarely(table.rules.floating and is_used_up(table)):
        note(game, log.STALL, NONE)
        return ROUND_OVER
    return pass_turn_to(game, view.me.next)


@outlined
def _apply_house_choice(game: State, view: View, choice: int, move: int) -> int:
    if choice == ASK_DECLARE:
        declare(game, view, move)
        return open_play(game)
    if move == NO_MOVE:
        return ASK_TAKE if choice == ASK_RETRIEVE else throwing_choice(view)
    if choice == ASK_RETRIEVE:
        retrieve(game, view, move)
        return next_choice(view)
    save(game, view, move)
    return _end_turn(game, view, False)


@kernel
def apply(game: State, choice: int, move: int) -> int:
    view = game.views[game.seat]
    if choice >= USUAL_CHOICES:
        return _apply_house_choice(game, view, choice, move)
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
        if choice == ASK_LAY and not game.held_back[view.seat]:
            game.held_back[view.seat] = game.rows[view.seat].turns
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
    return _end_turn(game, view, choice == ASK_HIT)
