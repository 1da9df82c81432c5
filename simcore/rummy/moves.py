"""The moves of a turn. Each checks that it is legal, changes the game, and logs itself."""

from simcore.cards import SKIP, WILD
from simcore.engine import records as log
from simcore.engine.deck import bury_top, draw_hidden, refill
from simcore.engine.faces import contains
from simcore.engine.match import note, require
from simcore.engine.records import NONE
from simcore.engine.seat import NO_MOVE
from simcore.jit import Row, clear, copy, highest, kernel, lowest, rarely, scratch, section
from simcore.melds.book import Option, goal_of, option_in
from simcore.melds.filling import Filling, allot, fill
from simcore.melds.hand import pull, wilds_in
from simcore.melds.holding import add_card, drop_goals, remove_card
from simcore.melds.layouts import is_layout
from simcore.rummy.piles import extend, parts_of_hit, start_pile, wanted_by_piles
from simcore.rummy.state import NOBODY, Game, Table, View


@kernel
def seat_from(playing: int, seat: int) -> int:
    """The first of the playing seats from this one on, round the table."""
    later = playing >> seat << seat
    return lowest(later if later else playing)


@kernel
def can_draw(table: Table) -> bool:
    return table.hidden > 0 or not table.rules.boneyard


@kernel
def skippable(view: View) -> int:
    """The seats that may be skipped. The one before is never waiting on a skip, so there is one."""
    table = view.table
    seats = table.playing & ~table.skipped & ~(1 << view.seat)
    return seats & 1 << view.me.next if table.rules.skip_next_only else seats


@kernel
def turn_up(table: Table, card: int, discarder: int) -> None:
    """Put a card on the discard pile or into the boneyard, which a skip never enters."""
    table.top, table.discarder = card, discarder
    if table.rules.boneyard:
        (table.spent if card == SKIP else table.face_up)[card] += 1
        table.offers |= 1 << card & table.rules.takeable
    else:
        table.face_up[card] += 1
        table.offers = 1 << card & table.rules.takeable


@kernel
def _reshuffle(game: Game) -> None:
    table = game.table
    table.face_up[table.top] -= 1
    refill(game.deck, table.face_up)
    copy(table.recycled, table.face_up)
    clear(table.face_up)
    table.face_up[table.top] = 1
    note(game, log.RESHUFFLE, NONE)


@kernel
def forgo_draw(game: Game) -> None:
    """An imagined round buries the card not drawn, so that all moves meet the same later draws."""
    if rarely(game.imagined):
        bury_top(game.deck)


@kernel
def draw(game: Game, view: View, card: int) -> None:
    """Take a face-up card, or with NO_MOVE draw a hidden one."""
    table, me, row = game.table, view.me, game.rows[view.seat]
    if card == NO_MOVE:
        if rarely(game.deck.left == 0):
            require(can_draw(table))
            _reshuffle(game)
        card = draw_hidden(game.deck)
        table.hidden = game.deck.left
        me.draws, me.refused = me.draws + 1, me.refused | table.offers
        note(game, log.DRAW, view.seat, card)
    else:
        require(contains(table.offers, card))
        table.face_up[card] -= 1
        table.offers ^= (table.face_up[card] == 0) << card
        me.known[card] += 1
        me.taken |= 1 << card
        row.takes += 1
        just_discarded = (card == table.top) & (table.discarder != NOBODY)
        game.rows[max(table.discarder, 0)].discards_taken += just_discarded
        forgo_draw(game)
        note(game, log.TAKE, view.seat, card)
    add_card(view.hand, card)
    row.turns += 1
    table.turn += 1


@kernel
def _show(view: View, card: int) -> None:
    """A card leaves the hand for all to see."""
    known = view.me.known
    known[card] = max(known[card] - 1, 0)


@kernel
def _meld(table: Table, view: View, card: int) -> None:
    pull(view.hand, card)
    _show(view, card)
    table.spent[card] += 1


@kernel
def _lay_group(game: Game, view: View, option: Option, group: int, allotted: Row[int]) -> None:
    """Fill each slot with the highest card that is allotted to it, or else with a wild."""
    table, hand, pile = game.table, view.hand, game.table.piles[game.table.pile_count]
    start_pile(pile, option)
    pile.owner, pile.group = view.seat, group
    table.pile_count += 1
    table.wanted |= pile.wants
    for place in range(option.size):
        card = min(highest(allotted[place] & hand.held) & 63, WILD)  # -1, for none, becomes 63
        _meld(table, view, card)
        note(game, log.LAY, view.seat, card, NONE, group, option.numbers[place])


@kernel
def lay(game: Game, view: View, layout: int) -> None:
    hand, filling = view.hand, scratch(Filling)
    require(is_layout(hand, layout))
    goal, naturals = goal_of(layout), hand.size - wilds_in(hand)
    target, slot = hand.book.goals[goal], 0
    if rarely(target.contested):
        fill(filling, hand, layout, target.groups)
        require(filling.strict_empty == 0)
        allot(filling)
    drop_goals(hand)
    note(game, log.PHASE, view.seat, NONE, NONE, NONE, goal + 1)
    for group in range(target.groups):
        option = option_in(hand.book, layout, group)
        allotted = (
            section(filling.accepts, slot, option.size) if target.contested else option.accepts
        )
        _lay_group(game, view, option, group, allotted)
        slot += option.size
    require(wilds_in(hand) >= 0 and hand.size - wilds_in(hand) < naturals)
    row = game.rows[view.seat]
    view.me.laid = row.laid = True
    row.phase, row.turns_to_lay = goal + 1, row.turns


@kernel
def hit(game: Game, view: View, move: int) -> None:
    table = game.table
    card, index, at_low_end = parts_of_hit(move)
    require(0 <= index < table.pile_count)
    pile = table.piles[index]
    require(contains(pile.wants & view.hand.held, card))
    number = extend(pile, card, at_low_end)
    if pile.is_run:
        table.wanted = wanted_by_piles(table)
    _meld(table, view, card)
    note(game, log.HIT, view.seat, card, pile.owner, pile.group, number)


@kernel
def discard(game: Game, view: View, card: int) -> None:
    require(contains(view.hand.held, card) & (card != SKIP))
    remove_card(view.hand, card)
    _show(view, card)
    turn_up(game.table, card, view.seat)
    view.me.refused |= 1 << card
    game.rows[view.seat].discards += 1
    note(game, log.DISCARD, view.seat, card)


@kernel
def skip(game: Game, view: View, victim: int) -> None:
    require(contains(skippable(view), victim))
    remove_card(view.hand, SKIP)
    turn_up(game.table, SKIP, NOBODY)
    game.table.skipped |= 1 << victim
    game.rows[view.seat].skips_played += 1
    note(game, log.SKIP, view.seat, SKIP, victim)
