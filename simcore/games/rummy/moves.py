"""The moves of a turn. Each changes the game, and logs itself."""

from simcore.cards import SKIP, WILDS
from simcore.engine import log
from simcore.engine.deck import bury_top, draw_hidden, refill
from simcore.engine.log import NONE
from simcore.engine.state import note
from simcore.engine.view import NO_MOVE
from simcore.games.rummy.clues import see_discard, see_draw, see_meld, see_take
from simcore.games.rummy.melds import extend, parts_of_hit, start_meld, wanted_by_melds
from simcore.games.rummy.offers import pick_up, renew_offers, turn_up
from simcore.games.rummy.state import NOBODY, State, View
from simcore.jit import (
    Span,
    clear,
    copy,
    highest,
    kernel,
    lowest,
    outlined,
    rarely,
    scratch,
    section,
)
from simcore.melds.assignment import Assignment, allot, assign
from simcore.melds.goal_tables import Option, goal_of, option_in
from simcore.melds.hand import pull
from simcore.melds.updates import add_card, drop_goals, remove_card


@kernel
def seat_from(playing: int, seat: int) -> int:
    """The first of the playing seats from this one on, round the table."""
    later = playing >> seat << seat
    return lowest(later if later else playing)


@outlined
def _reshuffle(game: State) -> None:
    table = game.table
    table.face_up[table.top] -= 1
    refill(game.deck, table.face_up)
    copy(table.recycled, table.face_up)
    clear(table.face_up)
    table.face_up[table.top] = table.discard_count = 1
    table.discards[0] = table.top
    note(game, log.RESHUFFLE, NONE)


@kernel
def forgo_draw(game: State) -> None:
    """A playout buries the card that is not drawn."""
    if rarely(game.aligns_draws):
        bury_top(game.deck)


@kernel
def begin_turn_with(game: State, view: View, card: int) -> None:
    add_card(view.hand, card)
    game.rows[view.seat].turns += 1
    game.table.turn += 1


@kernel
def draw(game: State, view: View, card: int) -> None:
    """Take a face-up card, or with NO_MOVE draw a hidden one."""
    table, row = game.table, game.rows[view.seat]
    if card == NO_MOVE:
        if rarely(game.deck.left == 0):
            _reshuffle(game)
        card = draw_hidden(game.deck)
        table.hidden = game.deck.left
        see_draw(game, view)
        note(game, log.DRAW, view.seat, card)
    else:
        pick_up(table, card)
        see_take(game, view, card)
        row.takes += 1
        just_discarded = (card == table.top) & (table.discarder != NOBODY)
        game.rows[max(table.discarder, 0)].discards_taken += just_discarded
        forgo_draw(game)
        note(game, log.TAKE, view.seat, card)
    if rarely(view.me.floats):
        renew_offers(table)
    begin_turn_with(game, view, card)


@kernel
def _lay_group(game: State, view: View, option: Option, group: int, allotted: Span[int]) -> None:
    """Fill each slot with the highest card that is allotted to it, or else with a wild."""
    table, hand, meld = game.table, view.hand, game.table.melds[game.table.meld_count]
    start_meld(meld, option)
    meld.owner, meld.group = view.seat, group
    table.meld_count += 1
    table.wanted |= meld.wants
    for place in range(option.size):
        fitting = allotted[place] & hand.held
        card = highest(fitting if fitting else WILDS)
        pull(hand, card)
        see_meld(game, view, card, table.meld_count - 1, option.numbers[place])
        note(game, log.LAY, view.seat, card, NONE, group, option.numbers[place])


@kernel
def lay(game: State, view: View, layout: int) -> None:
    hand, assignment = view.hand, scratch(Assignment)
    goal = view.me.goal = goal_of(layout)
    target, slot = hand.tables.goals[goal], 0
    if rarely(target.contested):
        assign(assignment, hand, layout, target.groups)
        allot(assignment)
    drop_goals(hand)
    note(game, log.PHASE, view.seat, NONE, NONE, NONE, goal + 1)
    for group in range(target.groups):
        option = option_in(hand.tables, layout, group)
        allotted = (
            section(assignment.accepts, slot, option.size) if target.contested else option.accepts
        )
        _lay_group(game, view, option, group, allotted)
        slot += option.size
    row = game.rows[view.seat]
    view.me.laid = row.laid = True
    row.phase, row.turns_to_lay = goal + 1, row.turns


@kernel
def hit(game: State, view: View, move: int) -> None:
    table = game.table
    card, index, at_low_end = parts_of_hit(move)
    meld = table.melds[index]
    number = extend(meld, card, at_low_end)
    if meld.step:
        table.wanted = wanted_by_melds(table)
    pull(view.hand, card)
    see_meld(game, view, card, index, number)
    note(game, log.HIT, view.seat, card, meld.owner, meld.group, number)


@kernel
def discard(game: State, view: View, card: int) -> None:
    remove_card(view.hand, card)
    turn_up(game.table, card, view.seat)
    see_discard(game, view, card)
    game.rows[view.seat].discards += 1
    note(game, log.DISCARD, view.seat, card)


@kernel
def skip(game: State, view: View, victim: int) -> None:
    remove_card(view.hand, SKIP)
    turn_up(game.table, SKIP, NOBODY)
    game.table.skipped |= 1 << victim
    game.rows[view.seat].skips_played += 1
    note(game, log.SKIP, view.seat, SKIP, victim)
