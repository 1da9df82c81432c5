"""What quickplay adds: a deck of phase cards, points for laying and going out, a sudden win."""

from simcore.engine import log
from simcore.engine.deck import draw_hidden, put_back
from simcore.engine.log import NONE
from simcore.engine.state import declare_winners, note
from simcore.games.rummy.state import NOBODY, State
from simcore.jit import kernel, outlined
from simcore.rules.model import SHOWN_CARDS


@kernel
def _turn_up_card(game: State, place: int) -> None:
    """Fill one of the three places. Those before it hold the only cards not yet put away."""
    deck, shown = game.phase_deck, game.table.shown
    for card in range(game.table.rules.phases if deck.left == 0 else 0):
        is_shown = (place > 0 and card == shown[0]) or (place > 1 and card == shown[1])
        game.table.in_phase_deck[card] = not is_shown
        if not is_shown:
            put_back(deck, card)
    shown[place] = draw_hidden(deck) & 255
    game.table.in_phase_deck[shown[place]] = False


@outlined
def show_cards(game: State) -> None:
    """Begin a round with three cards face up, the last round's bonus card first."""
    for place in range(SHOWN_CARDS):
        if place > 0 or game.went_out == NOBODY:
            _turn_up_card(game, place)
        note(game, log.SHOW, NONE, NONE, NONE, NONE, game.table.shown[place] + 1)
        for seat in range(game.players):
            game.rows[seat].shown[place] = game.table.shown[place] + 1


@outlined
def score_card(game: State, seat: int, card: int) -> None:
    rules = game.table.rules
    points = rules.tables.goals[card].points
    game.rows[seat].points += points
    game.scores[seat] += points
    game.table.seats[seat].score = game.scores[seat]
    if game.scores[seat] >= rules.target:
        declare_winners(game, 1 << seat)


@kernel
def pay_bonus(game: State) -> None:
    _turn_up_card(game, 0)
    note(game, log.BONUS, game.went_out, NONE, NONE, NONE, game.table.shown[0] + 1)
    score_card(game, game.went_out, game.table.shown[0])
