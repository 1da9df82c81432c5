"""Begin a round: clear the table, deal, and turn up a card."""

from simcore.cards import SKIP, WILD, WILDS
from simcore.engine import log
from simcore.engine.deck import deal_cards, draw_hidden, restock
from simcore.engine.log import NONE
from simcore.engine.state import ANY_CARD, note, open_round
from simcore.engine.streams import FOR_CATCH_UP, FOR_FORCED_CARD, RandomStream, address, roll
from simcore.games.hands import deal_to
from simcore.games.rummy.clues import forget_round
from simcore.games.rummy.declaring import phases_left
from simcore.games.rummy.moves import seat_from
from simcore.games.rummy.offers import turn_up
from simcore.games.rummy.quickplay import show_cards
from simcore.games.rummy.saving import restock_around_piles
from simcore.games.rummy.scores import leading_phase
from simcore.games.rummy.state import NOBODY, Player, State, Table, goal_due
from simcore.games.rummy.turn import open_with
from simcore.jit import (
    Int8,
    Span,
    clear,
    each,
    kernel,
    outlined,
    popcount,
    rarely,
    scratch,
    section,
)
from simcore.melds.hand import Hand
from simcore.melds.updates import aim_at, open_hand
from simcore.rules.model import SHOWN_CARDS


@kernel
def aim_hand(hand: Hand, table: Table, player: Player) -> None:
    """Give a new hand the goals that are open to its player."""
    rules = table.rules
    open_hand(hand, rules.tables)
    if player.laid:
        return
    if rules.quickplay:
        for place in range(SHOWN_CARDS):
            aim_at(hand, table.shown[place])
    elif rules.any_order and not (table.tiebreak or player.has_declared):
        for phase in each(phases_left(player, rules)):
            aim_at(hand, phase)
    else:
        aim_at(hand, goal_due(table, player))


@kernel
def _clear_table(table: Table) -> None:
    clear(table.face_up)
    table.turn = table.offers = table.wanted = table.meld_count = table.discard_count = 0
    for seat in range(table.players):
        player = table.seats[seat]
        player.laid = player.has_declared = player.has_saved = player.floats = False
        player.next, player.declared_offset = seat_from(table.playing, seat + 1), 0


@kernel
def _exchange(cards: Span[Int8], place: int, pile: int, wanted: int, stream: RandomStream) -> None:
    """Exchange a card for any wanted one among the first `pile` cards. No other card moves."""
    source, found = place, 0
    for other in range(pile):
        if other != place and wanted >> cards[other] & 1:
            found += 1
            source = other if roll(stream, found) == 0 else source
    cards[place], cards[source] = cards[source], cards[place]


@outlined
def _override_deal(game: State, place: int, pile: int) -> None:
    cards, wanted, stream = game.deck.cards, game.deal_override.cards, scratch(RandomStream)
    if wanted == ANY_CARD or not wanted >> cards[place] & 1:
        address(stream, game.key, game.round, FOR_FORCED_CARD)
        _exchange(cards, place, pile, wanted, stream)


@outlined
def _help_stragglers(game: State, cards: Span[Int8]) -> None:
    """Who is far behind and has no wild exchanges their first card for any hidden one."""
    table, deck, stream = game.table, game.deck, scratch(RandomStream)
    address(stream, game.key, game.round, FOR_CATCH_UP)
    lead, size = leading_phase(table), table.rules.hand_size
    for seat in range(table.players):
        is_owed = lead - table.seats[seat].phase >= table.rules.wild_when_behind
        game.rows[seat].favoured = is_owed
        for place in range(seat * size, (seat + 1) * size):
            is_owed &= cards[place] != WILD
        if is_owed:
            _exchange(deck.cards, deck.left + seat * size, deck.left, WILDS, stream)


@kernel
def _deal_hands(game: State) -> None:
    table, deal_override, size = game.table, game.deal_override, game.table.rules.hand_size
    if rarely(table.rules.save_pile):
        restock_around_piles(game)
    else:
        restock(game.deck, table.rules.stock)
    cards = deal_cards(game.deck, size * popcount(table.playing))
    if game.round < deal_override.rounds and not table.tiebreak:
        _override_deal(
            game, game.deck.left + size * deal_override.seat, game.deck.left + len(cards)
        )
    if rarely(table.rules.wild_when_behind > 0) and not table.tiebreak:
        _help_stragglers(game, cards)
    first = 0
    for seat in each(table.playing):
        view, row = game.views[seat], game.rows[seat]
        aim_hand(view.hand, table, view.me)
        deal_to(game, view, section(cards, first, size))
        first += size
        row.skips_dealt, row.tiebreak = view.hand.count[SKIP], table.tiebreak
        if table.tiebreak or not (table.rules.quickplay or table.rules.any_order):
            row.phase = view.hand.goals[0] + 1


@outlined
def deal_round(game: State) -> int:
    table, starter = game.table, seat_from(game.table.playing, game.starter)
    open_round(game)
    _clear_table(table)
    forget_round(game)
    clear(game.held_back)
    table.round, table.starter = game.round, game.starter
    if table.rules.quickplay:
        show_cards(game)
    _deal_hands(game)
    card = draw_hidden(game.deck)
    turn_up(table, card, NOBODY)
    note(game, log.FLIP, NONE, card)
    table.hidden, game.went_out = game.deck.left, NOBODY
    game.rows[starter].started = True
    return open_with(game, card)
