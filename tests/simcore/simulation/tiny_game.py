"""A whole new game, added with no change to the source: docs/architecture.md walks through it.

Each player is dealt two cards and plays one. The highest scores a point, for three rounds.
"""

import sys
from types import ModuleType, SimpleNamespace
from typing import Annotated

from simcore.cards import NAMES, NO_CARD, members, set_of
from simcore.catalog.catalog import Catalog
from simcore.columns.columns import Columns
from simcore.engine import log
from simcore.engine.choices import Argument, Choice, Verb
from simcore.engine.deck import Stock, draw_hidden, refill, restock, stock_of
from simcore.engine.faces import contains
from simcore.engine.protocol import ROUND_OVER, Protocol, add_moves, or_none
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
from simcore.engine.view import BaseView
from simcore.jit import Near, Ref, Span, Struct, copy, each, highest, kernel, scratch
from simcore.limits import MAX_PLAYERS
from simcore.melds.card_lists import Counts
from simcore.notation.cards import Cards
from simcore.notation.documents import require
from simcore.notation.moves import plain_move
from simcore.notation.notation import Described, Notation
from simcore.notation.position import Position, SeatPosition
from simcore.rules.schema import BASES, Base

NAME, ROUNDS, PLAY = "high-card", 3, 0
COPIES = [1] * 24 + [0] * 40


class Table(Struct):
    played: Annotated[Span[int], MAX_PLAYERS]


class View(BaseView):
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
def is_legal(view, choice, card):
    return contains(view.hand, card)


@kernel
def list_moves(view, choice, moves):
    add_moves(moves, or_none(view.hand, False))
    return 0


@kernel
def apply(game, choice, card):
    game.views[game.seat].hand ^= 1 << card
    game.table.played[game.seat] = card
    note(game, log.DISCARD, game.seat, card)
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
    unseen = scratch(Counts)
    copy(unseen.of, game.stock.copies)
    for other in range(game.players):
        played, view = game.table.played[other], game.views[other]
        view.hand = view.hand if other == seat else 0
        for card in each(view.hand | (0 if played == NO_CARD else 1 << played)):
            unseen.of[card] = 0
    refill(game.deck, unseen.of)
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


def new_game(rules, players):
    game = State(players=players, size=State.dtype.itemsize, stock=stock_of(COPIES))
    seat_players(game)
    return game


class HighSeat(SeatPosition):
    played: Cards = Cards()


class HighPosition(Position):
    seats: list[HighSeat] = []  # noqa: RUF012

    def placed_cards(self):
        return [card for seat in self.seats for card in seat.hand + seat.played]


def describe(rules, game):
    played = game.table.played[: game.players].tolist()
    seats = [{"played": "" if card == NO_CARD else NAMES[card]} for card in played]
    return Described({}, seats, [{"hand": Cards(members(view.hand))} for view in game.views])


def complete(rules, position, game):
    for view, given in zip(game.views, position.seats, strict=True):
        require(given.hand and len(given.hand + given.played) == 2, "each must have two cards")
        view.hand, game.table.played[view.seat] = set_of(given.hand), [*given.played, NO_CARD][0]
    position.hide_the_rest(game.deck, SimpleNamespace(copies=COPIES))


# Each would be a file of that name.
PARTS = {
    "games.tiny.protocol": {
        "PROTOCOL": Protocol(
            (Choice("play", "playing", Verb("discard"), Argument.CARD),),
            State,
            View,
            new_game,
            begin,
            deal,
            list_moves,
            is_legal,
            apply,
            score,
            redeal,
        )
    },
    "catalog.tiny": {
        "catalog_for": lambda rules: Catalog({"play": {"random": any_card, "greedy": highest_card}})
    },
    "notation.tiny.notation": {
        "NOTATION": Notation(
            HighPosition, describe, complete, lambda _, choice, card, *__: plain_move(choice, card)
        )
    },
    "columns.tiny": {"COLUMNS": Columns},
}


def register(monkeypatch):
    monkeypatch.setitem(
        BASES, NAME, Base("Tiny", "The highest card wins", assumed="none", family="tiny")
    )
    for name, contents in PARTS.items():
        vars(part := ModuleType(f"simcore.{name}")).update(contents)
        monkeypatch.setitem(sys.modules, part.__name__, part)


def allowed_moves(position):
    return {f"discard {card}" for card in position["seats"][position["seat"]]["hand"].split()}
