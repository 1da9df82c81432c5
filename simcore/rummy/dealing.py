"""Begin a round: clear the table, deal, and turn up a card."""

from simcore.cards import HAND_SIZE, SKIP
from simcore.engine import records as log
from simcore.engine.deck import deal_cards, draw_hidden, restock
from simcore.engine.dice import FOR_GIFT, Dice, address, roll
from simcore.engine.match import deal_to, note, open_round
from simcore.engine.records import NONE
from simcore.jit import clear, each, kernel, popcount, scratch, section
from simcore.melds.hand import Hand
from simcore.melds.holding import aim_at, open_hand
from simcore.rummy.moves import seat_from, turn_up
from simcore.rummy.quickplay import show_cards
from simcore.rummy.state import NOBODY, SHOWN_CARDS, Game, Player, Table
from simcore.rummy.turn import pass_turn_to

TWIN = -1  # as gift cards: another copy of the card dealt, which makes a placebo


@kernel
def aim_hand(hand: Hand, table: Table, player: Player) -> None:
    """Give a new hand the goals that are open to its player."""
    rules = table.rules
    open_hand(hand, rules.book)
    if player.laid:
        return
    if rules.quickplay:
        for place in range(SHOWN_CARDS):
            aim_at(hand, table.shown[place])
    elif rules.any_order and not table.tiebreak:
        for phase in each(~player.made & ((1 << rules.phases) - 1)):
            aim_at(hand, phase)
    else:
        aim_at(hand, min(player.phase, rules.phases - 1))


@kernel
def link_view(game: Game, seat: int) -> None:
    view = game.views[seat]
    view.seat, view.table, view.me = seat, game.table, game.table.seats[seat]


@kernel
def _clear_table(table: Table) -> None:
    clear(table.face_up)
    clear(table.spent)
    clear(table.recycled)
    table.turn = table.offers = table.wanted = table.pile_count = 0
    for seat in each(table.playing):
        player = table.seats[seat]
        clear(player.known)
        player.taken = player.refused = player.draws = 0
        player.laid = False
        player.size, player.next = HAND_SIZE, seat_from(table.playing, seat + 1)


@kernel
def _rig_deal(game: Game, place: int) -> None:
    """Exchange one dealt card for a gift from anywhere else in the deck. No other card moves."""
    cards, gifts, dice = game.deck.cards, game.lineup.gift_cards, scratch(Dice)
    if gifts == TWIN:
        gifts = 1 << cards[place]
    elif gifts >> cards[place] & 1:
        return
    address(dice, game.key, game.round, FOR_GIFT)
    source, found = place, 0
    for other in range(game.table.rules.stock.size):
        if other != place and gifts >> cards[other] & 1:
            found += 1
            source = other if roll(dice, found) == 0 else source
    cards[place], cards[source] = cards[source], cards[place]


@kernel
def _deal_hands(game: Game) -> None:
    table, lineup = game.table, game.lineup
    restock(game.deck, table.rules.stock)
    cards = deal_cards(game.deck, HAND_SIZE * popcount(table.playing))
    if game.round < lineup.gift_rounds and not table.tiebreak:
        _rig_deal(game, game.deck.left + HAND_SIZE * lineup.rotation)
    first = 0
    for seat in each(table.playing):
        view, row = game.views[seat], game.rows[seat]
        aim_hand(view.hand, table, view.me)
        deal_to(game, view, section(cards, first, HAND_SIZE))
        first += HAND_SIZE
        row.skips_dealt, row.tiebreak = view.hand.count[SKIP], table.tiebreak
        if table.tiebreak or not (table.rules.quickplay or table.rules.any_order):
            row.phase = view.hand.goals[0] + 1


@kernel
def deal_round(game: Game, starter: int) -> None:
    table = game.table
    open_round(game)
    _clear_table(table)
    table.round = game.round
    if table.rules.quickplay:
        show_cards(game)
    _deal_hands(game)
    card = draw_hidden(game.deck)
    turn_up(table, card, NOBODY)
    note(game, log.FLIP, NONE, card)
    table.hidden, game.went_out, game.over = game.deck.left, NOBODY, False
    game.rows[starter].started = True
    table.skipped = (card == SKIP) << starter
    pass_turn_to(game, starter)
