"""A position: the table that all can see, each seat's view of it, and the whole game."""

from typing import Annotated

from simcore import cards
from simcore.engine.deck import Stock, stock_of
from simcore.engine.dice import Dice
from simcore.engine.match import Match
from simcore.engine.seat import Seat
from simcore.jit import Int8, Int16, Ref, Row, Struct
from simcore.limits import MAX_PHASE_CARDS, MAX_PHASE_GROUPS, MAX_PLAYERS
from simcore.melds.binding import bind
from simcore.melds.book import Book
from simcore.rules.model import Rules

CHOICES = ("take", "lay", "hit", "timing", "skip", "discard")
ASK_TAKE, ASK_LAY, ASK_HIT, ASK_TIMING, ASK_SKIP, ASK_DISCARD = range(len(CHOICES))

MAX_PILES = MAX_PLAYERS * MAX_PHASE_GROUPS
SHOWN_CARDS = 3
NOBODY = -1


class Settings(Struct):
    stock: Stock
    book: Ref[Book]
    points: Annotated[Row[Int16], cards.CODES]
    takeable: int
    phases: int
    rounds: int
    target: int
    quickplay: bool
    boneyard: bool
    any_order: bool
    skip_next_only: bool
    go_out_by_hit: bool


class Pile(Struct):
    """A group that has been laid."""

    wants: int  # the set of cards that can be hit on it now
    family: int
    low: Int8  # the numbers at its ends; -1 where numbers do not matter
    high: Int8
    owner: Int8
    group: Int8
    is_run: bool


class Untold(Struct):
    goal: Int16
    group: Int16


class Player(Struct):
    """What everybody knows about a player."""

    known: Annotated[Row[Int8], cards.CODES]  # taken face up, and still in hand
    taken: int  # the set of cards taken in this round
    refused: int  # and of those discarded, or left lying in favour of a draw
    unhit: int  # once laid: the set of cards that the piles wanted when the player stopped hitting
    size: int
    draws: int
    laid: bool
    phase: int  # from 0; with phases in any order, how many are made
    made: int  # the set of phases made
    score: int
    next: int  # the seat that plays after this one


class Table(Struct):
    face_up: Annotated[Row[Int8], cards.CODES]  # the discard pile or the boneyard
    spent: Annotated[Row[Int8], cards.CODES]  # laid, hit, or out of the round
    recycled: Annotated[Row[Int8], cards.CODES]  # what the last reshuffle turned face down
    seats: Annotated[Row[Player], MAX_PLAYERS]
    rules: Settings
    players: int
    playing: int  # the set of seats in this round
    skipped: int  # the set of those on whom a skip is waiting
    round: int
    seat: int  # whose turn it is
    turn: int
    hidden: int
    top: int  # the last card discarded or turned up
    discarder: int  # who discarded it, if the last turn ended so
    offers: int  # the set of cards that may be taken
    wanted: int  # the set of cards that some pile takes
    pile_count: int
    tiebreak: bool
    shown: Annotated[Row[int], SHOWN_CARDS]
    untold_count: int  # in advice: groups that are on the table, but that the user did not list
    untold: Annotated[Row[Untold], MAX_PILES]
    piles: Annotated[Row[Pile], MAX_PILES]


class View(Seat):
    table: Ref[Table]
    me: Ref[Player]


class PhaseDeck(Struct):
    """Quickplay's phase cards: the hidden ones first, then those turned up."""

    cards: Annotated[Row[Int16], MAX_PHASE_CARDS]
    left: int
    dice: Dice


class Game(Match):
    table: Table
    views: Annotated[Row[View], MAX_PLAYERS]
    went_out: int
    imagined: bool
    over: bool  # the round
    phase_deck: PhaseDeck


def settings_of(rules: Rules) -> Settings:
    points = [
        rules.low if card < cards.natural(10, 0) else rules.high for card in range(cards.WILD)
    ]
    return Settings(
        stock=stock_of(rules.copies),
        book=bind(rules.goals, rules.natural_in_every_group),
        points=[*points, rules.wild, rules.skip],
        takeable=cards.NATURALS | cards.WILDS * rules.take_wilds,
        phases=len(rules.phases),
        rounds=rules.rounds,
        target=rules.target,
        quickplay=rules.is_quickplay,
        boneyard=rules.boneyard,
        any_order=rules.any_order,
        skip_next_only=rules.skip_next_only,
        go_out_by_hit=rules.go_out_by_hit,
    )


def new_game(rules: Rules, players: int) -> Game:
    game = Game(players=players)
    game.table.players, game.table.rules = players, settings_of(rules)
    return game
