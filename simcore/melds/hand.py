"""A hand as state: its cards, the goals that it aims at, and its distance from them."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Int16, Ref, Span, Struct, kernel, overlay, rarely, section
from simcore.jit.ways import Tally, Ways
from simcore.limits import MAX_PHASES
from simcore.melds.goal_tables import MAX_LINES, GoalTables, Ledger
from simcore.melds.tracker import Tracker

MAX_TRACKERS = 12


class Line(Struct):
    """One condition on a block of ways, in a hand's ledger."""

    count: Tally  # the cards that count toward it
    tight: Ways  # the ways that have no card to spare for it
    best: Ways  # in a block's first line: those that are just `missing` cards away


class Lines(Struct):
    all: Annotated[Span[Line], MAX_LINES]


class Hand(Struct):
    count: Annotated[Span[Int8], CODES]
    held: int  # the set of cards with a count above zero
    size: int
    missing: int  # the fewest further cards that complete one of its goals
    on_fast_path: bool  # see fast_path.py, which keeps the next two
    lacking: int  # naturals, for the best ways
    class_counts: int  # four bits each
    wild: int  # the card that stands for others
    tables: Ref[GoalTables]
    goal_count: int
    tracker_count: int
    solver_wilds: int  # from this many wilds on, the solver answers and not the trackers
    ledger_wilds: int  # with fewer than this many, it need not search
    line_count: int
    last_way: int  # where `next_layout` last stopped, as a hint
    shape: int  # see ledger.py
    ledger: Ref[Ledger]  # its first goal's
    near_blocks: int  # the set of the ledger's blocks that have a best way
    goals: Annotated[Span[Int16], MAX_PHASES]
    # These come last, for a game has room only for those that it uses.
    trackers: Annotated[Span[Tracker], MAX_TRACKERS]
    room_for_lines: Lines


@kernel
def lines_of(hand: Hand) -> Span[Line]:
    """They begin where the trackers in use end."""
    return overlay(Lines, section(hand.trackers, hand.tracker_count, 0)).all


@kernel
def wilds_in(hand: Hand) -> int:
    return hand.count[hand.wild]


@kernel
def needs_solver(hand: Hand) -> bool:
    return rarely(wilds_in(hand) >= hand.solver_wilds)


@kernel
def put(hand: Hand, card: int) -> None:
    """Add a card and leave `missing` as it was."""
    hand.count[card] += 1
    hand.held |= 1 << card
    hand.size += 1


@kernel
def pull(hand: Hand, card: int) -> None:
    """Remove a card and leave `missing` as it was."""
    hand.count[card] -= 1
    hand.held ^= (hand.count[card] == 0) << card
    hand.size -= 1
