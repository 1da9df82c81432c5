"""A turn, and the order of turns, until a round is over."""

from simcore.cards import SKIPS
from simcore.engine import records as log
from simcore.engine.match import note, require
from simcore.engine.records import NONE
from simcore.engine.seat import NO_MOVE
from simcore.jit import kernel
from simcore.limits import MAX_TURNS
from simcore.melds.book import goal_of
from simcore.rummy.asking import ask
from simcore.rummy.moves import discard, draw, forgo_draw, hit, lay, skip
from simcore.rummy.piles import hittable
from simcore.rummy.quickplay import score_card
from simcore.rummy.state import (
    ASK_DISCARD,
    ASK_HIT,
    ASK_LAY,
    ASK_SKIP,
    ASK_TAKE,
    ASK_TIMING,
    Game,
    View,
)

# Where in a turn play can be taken up.
AT_DRAW, AT_MELD, AT_DISCARD, AT_END = range(4)


@kernel
def lay_and_score(game: Game, view: View, layout: int) -> None:
    lay(game, view, layout)
    if game.table.rules.quickplay:
        score_card(game, view.seat, goal_of(layout))


@kernel
def meld(game: Game, view: View) -> None:
    """Lay if the policy can and will, and then hit for as long as it can and will."""
    if not view.me.laid:
        layout = ask(game, view, ASK_LAY)
        if layout != NO_MOVE:
            lay_and_score(game, view, layout)
    while view.me.laid and hittable(view) and not game.over:
        move = ask(game, view, ASK_HIT)
        if move == NO_MOVE:
            break
        hit(game, view, move)
    if view.me.laid:
        view.me.unhit = game.table.wanted


@kernel
def _plays_skip(game: Game, view: View) -> bool:
    if view.hand.held == SKIPS:
        return True
    now = ask(game, view, ASK_TIMING)
    require(0 <= now <= 1)
    return now == 1


@kernel
def _discard_or_skip(game: Game, view: View) -> None:
    if view.hand.held & SKIPS and _plays_skip(game, view):
        skip(game, view, ask(game, view, ASK_SKIP))
    else:
        discard(game, view, ask(game, view, ASK_DISCARD))


@kernel
def pass_turn_to(game: Game, seat: int) -> None:
    """It is this seat's turn, or that of the first after it who is not skipped."""
    table = game.table
    while table.skipped >> seat & 1:
        table.skipped ^= 1 << seat
        game.rows[seat].skips_suffered += 1
        note(game, log.SKIPPED, seat)
        forgo_draw(game)
        seat = table.seats[seat].next
    table.seat = seat


@kernel
def _end_turn(game: Game, view: View) -> None:
    view.me.size = view.hand.size
    if view.hand.size == 0:
        game.went_out = view.seat
        game.over = game.rows[view.seat].out = True
        note(game, log.OUT, view.seat)
    elif game.table.turn == MAX_TURNS:
        game.over = True
        note(game, log.STALL, NONE)
    else:
        pass_turn_to(game, view.me.next)


@kernel
def play_out(game: Game, stage: int) -> None:
    """Play to the end of the round, from a stage of the current turn."""
    while not game.over:
        view = game.views[game.table.seat]
        if stage == AT_DRAW:
            draw(game, view, ask(game, view, ASK_TAKE))
        if stage <= AT_MELD and view.hand.missing == 0:
            meld(game, view)
            if game.over:
                break
        if stage <= AT_DISCARD and view.hand.size:
            _discard_or_skip(game, view)
        _end_turn(game, view)
        stage = AT_DRAW
