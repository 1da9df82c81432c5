"""A whole new game, added with no change to the source: docs/architecture.md walks through it.

Each player is dealt two cards and plays one. The highest scores a point, for three rounds.
"""

from typing import Annotated

from simcore.cards import NAMES, NO_CARD
from simcore.engine import records
from simcore.engine.deck import Stock, draw_hidden, put_back, restock, sort_hidden, stock_of
from simcore.engine.protocol import ROUND_OVER, Protocol, add_moves, is_among, or_none, require
from simcore.engine.seat import Seat
from simcore.engine.state import (
    BaseState,
    best_scores,
    close_round,
    declare_winners,
    note,
    open_game,
    open_round,
    open_seat,
    rekey,
)
from simcore.engine.streams import pick
from simcore.jit import Near, Ref, Span, Struct, highest, kernel
from simcore.limits import MAX_PLAYERS
from simcore.play.families import FAMILIES
from simcore.play.family import Family
from simcore.play.position import Description, names_in_set, set_of
from simcore.rules.schema import BASES, Base

NAME, ROUNDS, PLAY = "high-card", 3, 0
COPIES = [1] * 24 + [0] * 40


class Table(Struct):
    played: Annotated[Span[int], MAX_PLAYERS]


class View(Seat):
    table: Near[Table]
    hand: int


class State(BaseState):
    views: Annotated[Span[Near[View]], MAX_PLAYERS]
    stock: Ref[Stock]
    table: Table
    room: Annotated[Span[View], MAX_PLAYERS]


@kernel
def seat_players(game):
    for seat in range(game.players):
        view = game.views[seat] = game.room[seat]
        view.seat, view.table = seat, game.table


@kernel
def begin(game, start):
    open_game(game, start)
    return 0


@kernel
def deal(game):
    open_round(game)
    restock(game.deck, game.stock)
    for seat in range(game.players):
        open_seat(game, seat)
        game.views[seat].hand = 1 << draw_hidden(game.deck) | 1 << draw_hidden(game.deck)
        game.table.played[seat] = NO_CARD
    game.seat = game.starter
    return PLAY


@kernel
def options(game):
    return or_none(game.views[game.seat].hand, False)


@kernel
def list_moves(game, moves):
    add_moves(moves, options(game))
    return 0


@kernel
def apply(game, choice, card):
    require(is_among(options(game), card))
    game.views[game.seat].hand ^= 1 << card
    game.table.played[game.seat] = card
    note(game, records.DISCARD, game.seat, card)
    game.seat = (game.seat + 1) % game.players
    return ROUND_OVER if game.seat == game.starter else PLAY


@kernel
def score(game):
    everybody, winner = (1 << game.players) - 1, 0
    for seat in range(game.players):
        winner = seat if game.table.played[seat] > game.table.played[winner] else winner
    game.scores[winner] += 1
    close_round(game, everybody, False)
    if game.round == ROUNDS:
        declare_winners(game, best_scores(game, everybody, 1))
    return 0


@kernel
def redeal(game, seat, key):
    rekey(game, seat, key)
    for other in range(game.players):
        view = game.views[other]
        while other != seat and view.hand:
            put_back(game.deck, highest(view.hand))
            view.hand ^= 1 << highest(view.hand)
    sort_hidden(game.deck)
    for other in range(game.players):
        for _ in range((other != seat) * (1 + (game.table.played[other] == NO_CARD))):
            game.views[other].hand |= 1 << draw_hidden(game.deck)
    return PLAY


@kernel
def any_card(view):
    return pick(view.stream, view.hand)


@kernel
def highest_card(view):
    return highest(view.hand)


class HighCard(Family):
    protocol = Protocol(("play",), State, View, begin, deal, list_moves, apply, score, redeal)
    ways = {"play": {"random": any_card, "greedy": highest_card}}  # noqa: RUF012

    def new_game(self, players):
        game = State(players=players, size=State.dtype.itemsize, stock=stock_of(COPIES))
        seat_players(game)
        return game

    def move_text(self, choice, move, game, after):
        return f"discard {NAMES[move]}"

    def describe(self, game):
        played = game.table.played[: game.players]
        seats = [{"played": NAMES[card] * (card != NO_CARD)} for card in played.tolist()]
        return Description({}, seats, [{"hand": names_in_set(view.hand)} for view in game.views])

    def restore(self, game, fields):
        placed = []
        for view, given in zip(game.views, fields.seats, strict=True):
            hand, played = given.cards("hand"), given.cards("played")
            given.require(hand and len(hand + played) == 2, "it must have two cards")
            view.hand, game.table.played[view.seat] = set_of(hand), [*played, NO_CARD][0]
            placed += hand + played
        fields.hide_the_rest(game.deck, COPIES, placed)


def register(monkeypatch):
    monkeypatch.setitem(BASES, NAME, Base("The highest card wins", assumed="none"))
    monkeypatch.setitem(FAMILIES, NAME, HighCard)


def allowed_moves(position):
    return {f"discard {card}" for card in position["seats"][position["seat"]]["hand"].split()}
