"""What quickplay adds: a deck of phase cards, points for laying and going out, a sudden win."""

from simcore.engine import records as log
from simcore.engine.dice import FOR_BOX, address, roll
from simcore.engine.match import declare_winners, note
from simcore.engine.records import NONE
from simcore.jit import kernel
from simcore.rummy.state import NOBODY, SHOWN_CARDS, Game


@kernel
def _turn_up_card(game: Game, place: int) -> None:
    """Fill one of the three places. Those before it hold the only cards not yet put away."""
    deck, shown = game.phase_deck, game.table.shown
    if deck.left == 0:
        for card in range(game.table.rules.phases):
            deck.cards[deck.left] = card
            deck.left += not ((place > 0 and card == shown[0]) or (place > 1 and card == shown[1]))
    picked = roll(deck.dice, deck.left)
    shown[place] = deck.cards[picked]
    deck.left -= 1
    deck.cards[picked] = deck.cards[deck.left]


@kernel
def show_cards(game: Game) -> None:
    """Begin a round with three cards face up, the last round's bonus card first."""
    if game.round == 0:
        address(game.phase_deck.dice, game.key, 0, FOR_BOX)
        game.phase_deck.left = 0
    for place in range(SHOWN_CARDS):
        if place > 0 or game.went_out == NOBODY:
            _turn_up_card(game, place)
        note(game, log.SHOW, NONE, NONE, NONE, NONE, game.table.shown[place] + 1)
        for seat in range(game.players):
            game.rows[seat].shown[place] = game.table.shown[place] + 1


@kernel
def score_card(game: Game, seat: int, card: int) -> None:
    rules = game.table.rules
    points = rules.book.goals[card].points
    game.rows[seat].points += points
    game.scores[seat] += points
    game.table.seats[seat].score = game.scores[seat]
    if game.scores[seat] >= rules.target:
        declare_winners(game, 1 << seat)
        game.over = True


@kernel
def pay_bonus(game: Game) -> None:
    _turn_up_card(game, 0)
    note(game, log.BONUS, game.went_out, NONE, NONE, NONE, game.table.shown[0] + 1)
    score_card(game, game.went_out, game.table.shown[0])
