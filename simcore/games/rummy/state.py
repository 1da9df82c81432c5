"""A position: the table that all can see, each seat's view of it, and the whole game."""

import functools
from collections.abc import Iterable
from typing import Annotated

from simcore import cards
from simcore.engine.deck import Deck, Stock, stock_of
from simcore.engine.state import BaseState
from simcore.engine.view import BaseView
from simcore.games.hands import view_bytes
from simcore.games.rummy.paces import Pace, paces_of
from simcore.jit import (
    Int8,
    Int16,
    Near,
    Ref,
    Span,
    Struct,
    Usually,
    bytes_of,
    kernel,
    overlay,
    section,
)
from simcore.limits import MAX_DECK, MAX_PHASE_CARDS, MAX_PHASE_GROUPS, MAX_PLAYERS
from simcore.melds.goal_tables import GoalTables
from simcore.melds.hand import Hand
from simcore.melds.tables.goals import compile_goals
from simcore.melds.tables.picks import Hands
from simcore.rules.model import SAVED_CARDS, SHOWN_CARDS, Rules

MAX_MELDS = MAX_PLAYERS * MAX_PHASE_GROUPS
NOBODY = -1


class Settings(Struct):
    stock: Ref[Stock]
    tables: Ref[GoalTables]
    paces: Span[Pace]  # by phase, where they are declared
    points: Annotated[Span[Int16], cards.CODES]
    head_starts: Annotated[Span[Int8], MAX_PLAYERS]  # by player: the phases that it is spared
    view_bytes: int
    hand_size: Annotated[int, Usually(10)]
    takeable: int
    phases: int
    rounds: int
    target: int
    most_rounds: int
    score_limit: int
    move_on_after: int
    wild_when_behind: Annotated[int, Usually(0)]
    quickplay: Annotated[bool, Usually(False)]
    boneyard: Annotated[bool, Usually(False)]
    any_order: Annotated[bool, Usually(False)]
    skip_next_only: bool
    may_hit_last: Annotated[bool, Usually(True)]
    declare_phase: Annotated[bool, Usually(False)]
    save_pile: Annotated[bool, Usually(False)]
    floating: Annotated[bool, Usually(False)]
    uncovers_discards: Annotated[bool, Usually(False)]


class Meld(Struct):
    """A group that has been laid."""

    wants: int  # the set of cards that can be hit on it now
    eligible: int
    low: Int8  # the numbers at its ends; -1 where numbers do not matter
    high: Int8
    owner: Int8
    group: Int8
    step: Int8  # between the numbers of a run that grows at its ends


class Melded(Struct):
    """A card that has been laid or hit."""

    card: Int8
    meld: Int8
    number: Int8  # what it stands for; -1 where numbers do not matter


class Player(Struct):
    """What everybody knows about a player."""

    known: Annotated[Span[Int8], cards.CODES]  # taken face up, and still in hand
    taken: int  # the set of cards taken in this round
    refused: int  # and of those discarded, or left lying in favour of a draw
    unhit: int  # the set of cards that the melds wanted when the player's turn ended
    size: int
    draws: Int16
    takes: Int16
    laid: bool
    has_declared: bool
    has_saved: bool  # in this round
    floats: Annotated[bool, Usually(False)]
    saved: Int8  # the cards on its save pile
    declared_offset: (
        Int16  # from its phase to the one that it declared, or that a question names instead
    )
    goal: int  # the one laid
    phase: int  # from 0; with phases in any order, how many are made
    made: int  # the set of phases made
    failed: int  # rounds running on its phase, where that can move it on
    score: int
    next: int  # the seat that plays after this one


class Table(Struct):
    face_up: Annotated[Span[Int8], cards.CODES]  # the discard pile or the boneyard
    spent: Annotated[Span[Int8], cards.CODES]  # laid, hit, or out of the round
    recycled: Annotated[Span[Int8], cards.CODES]  # what the last reshuffle turned face down
    seats: Annotated[Span[Player], MAX_PLAYERS]
    rules: Settings
    players: int
    playing: int  # the set of seats in this round
    skipped: int  # the set of those on whom a skip is waiting
    round: int
    starter: int
    turn: int
    hidden: int
    top: int  # the last card discarded or turned up
    discarder: int  # who discarded it, if the last turn ended so
    offers: int  # the set of cards that may be taken
    wanted: int  # the set of cards that some meld takes
    meld_count: int
    melded_count: int
    discard_count: int
    tiebreak: bool
    must_take: Annotated[bool, Usually(False)]  # a floater can hit one of the offers
    shown: Annotated[Span[int], SHOWN_CARDS]
    in_phase_deck: Annotated[Span[bool], MAX_PHASE_CARDS]
    unlisted_count: int  # in advice: groups that are on the table, but that the user did not list
    unlisted: Annotated[Span[Int8], MAX_MELDS]  # the places that are kept for them
    melds: Annotated[Span[Meld], MAX_MELDS]
    melded: Annotated[Span[Melded], MAX_DECK]
    discards: Annotated[Span[Int8], MAX_DECK]  # from the bottom up, where they can be uncovered


class View(BaseView):
    table: Near[Table]
    me: Near[Player]
    saved: Annotated[Span[Int8], SAVED_CARDS]
    hand: Hand


class State(BaseState):
    views: Annotated[Span[Near[View]], MAX_PLAYERS]  # type: ignore[assignment]
    table: Table
    went_out: int
    held_back: Annotated[Span[Int16], MAX_PLAYERS]  # the own turn in which a seat first did not lay
    phase_deck: Deck  # quickplay's; a card is a byte with no sign
    room: Annotated[Span[View], MAX_PLAYERS]


@kernel
def goal_due(table: Table, player: Player) -> int:
    """Where the phases are played in order, or the player has declared one."""
    return min(player.phase, table.rules.phases - 1) + player.declared_offset


@kernel
def seat_players(game: State) -> None:
    """Lay the views out in the game's room, as close together as the rules allow."""
    table, room = game.table, bytes_of(game.room)
    game.players, stride = table.players, table.rules.view_bytes
    game.size = _ROOM_START + table.players * stride
    for seat in range(table.players):
        view = game.views[seat] = overlay(View, section(room, seat * stride, stride))
        view.seat, view.table, view.me = seat, table, table.seats[seat]


_ROOM_START = State.fields["room"][0]


def points_of(hand: Iterable[int], rules: Rules) -> int:
    """What these cards cost when they are left in a hand."""
    special = {cards.WILD: rules.wild, cards.SKIP: rules.skip}
    return sum(special.get(c, rules.low if cards.number_on(c) < 10 else rules.high) for c in hand)


@functools.lru_cache(maxsize=64)
def settings_of(rules: Rules) -> Settings:
    """A game takes a copy, so this one is never changed."""
    hands = Hands(rules.natural_copies, rules.hand_size + 1, rules.goals_at_once)
    tables = compile_goals(rules.goals, rules.meld_rules, hands)
    stock = stock_of(rules.copies)
    return Settings(
        stock=stock,
        tables=tables,
        paces=paces_of(rules, tables, stock),
        view_bytes=view_bytes(View, tables, rules.goals_at_once),
        hand_size=rules.hand_size,
        points=[points_of([card], rules) for card in range(cards.SKIP + 1)],
        head_starts=[phase - 1 for phase in rules.head_starts],
        takeable=cards.NATURALS | cards.WILDS * rules.take_wilds,
        phases=len(rules.phases),
        rounds=rules.rounds,
        target=rules.target,
        most_rounds=rules.most_rounds,
        score_limit=rules.score_limit,
        move_on_after=rules.move_on_after,
        wild_when_behind=rules.wild_when_behind,
        quickplay=rules.is_quickplay,
        boneyard=rules.boneyard,
        any_order=rules.any_order,
        skip_next_only=rules.skip_next_only,
        may_hit_last=rules.go_out_by_hit or rules.floating,
        declare_phase=rules.declare_phase,
        save_pile=rules.save_pile,
        floating=rules.floating,
        uncovers_discards=rules.uncovers_discards,
    )


def new_game(rules: Rules, players: int) -> State:
    game = State()
    game.table.players, game.table.rules = players, settings_of(rules)
    seat_players(game)
    return game
