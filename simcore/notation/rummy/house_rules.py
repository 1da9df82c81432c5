"""The part of a position that only some rules have: declared phases, save piles and floaters."""

from typing import Any

from simcore.games.rummy.choices import ASK_DECLARE, BEFORE_DRAW
from simcore.notation.documents import require
from simcore.notation.rummy.position import RummyPosition, RummySeat
from simcore.rules.model import SAVED_CARDS, Rules


def complete_declaration(rules: Rules, given: RummySeat, table: Any, seat: int) -> None:
    """Of a seat whose progress is set."""
    player, phase = table.seats[seat], given.declared
    if table.tiebreak or not rules.declare_phase:
        given.require_unset("declared")
    elif phase:
        is_open = phase <= len(rules.phases) and not player.made >> phase - 1 & 1
        require(is_open, f"it cannot have 'declared' phase {phase}, which is not open to it")
        player.has_declared, player.declared_offset = True, phase - 1 - player.phase


def complete_pile(rules: Rules, given: RummySeat, game: Any, seat: int) -> None:
    if not rules.save_pile:
        given.require_unset("saved", "has_saved")
    require(given.saved.size <= SAVED_CARDS, f"no more than {SAVED_CARDS} cards are 'saved'")
    view = game.views[seat]
    view.saved, view.me.saved, view.me.has_saved = given.saved, given.saved.size, given.has_saved


def complete_floater(rules: Rules, given: RummySeat, game: Any, seat: int) -> None:
    if not rules.floating:
        given.require_unset("floating")
    has_drawn = seat == game.seat and game.choice not in BEFORE_DRAW
    is_possible = given.laid and given.hand.size == has_drawn
    require(is_possible or not given.floating, "who is 'floating' has laid, and keeps no card")
    game.table.seats[seat].floats = given.floating


def check_declarations(rules: Rules, position: RummyPosition, game: Any) -> None:
    """One player's account may leave out the others'."""
    seats, is_due = position.seats, game.choice == ASK_DECLARE
    if is_due:
        has_begun = position.turn or position.tiebreak or any(s.laid or s.has_saved for s in seats)
        require(not has_begun, "phases are declared before the first turn, and in no tie-break")
        require(not seats[game.seat].declared, f"seat {game.seat} has 'declared' already")
    if rules.declare_phase and not (position.tiebreak or position.is_partial):
        done = (game.seat - game.starter) % game.players if is_due else game.players
        for seat, given in enumerate(seats):
            must = (seat - game.starter) % game.players < done
            has = "must say what it has" if must else "cannot yet have"
            require(bool(given.declared) == must, f"seat {seat} {has} 'declared'")
