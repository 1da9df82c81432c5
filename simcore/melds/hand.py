"""A hand as state: its cards, the goals that it aims at, and its distance from each."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Int8, Int16, Ref, Span, Struct, copy_start, kernel, overlay, section
from simcore.jit.layout_sets import LayoutSet, Tally
from simcore.limits import MAX_COPIES, MAX_PHASES
from simcore.melds.goal_tables import (
    MAX_COUNTS,
    CompiledGoal,
    Follower,
    GoalTables,
    Solver,
    SpaceTable,
)


class Track(Struct):
    """How a hand stands toward one of its goals. Each method keeps the fields under its name."""

    goal: Ref[CompiledGoal]
    missing: int  # the fewest further cards that complete it
    method: int
    # by_classes.py
    lacking: int  # naturals, for the best layouts
    held: int  # the count of each class, in a few bits each
    tally: Tally  # the naturals that each layout lacks
    live: LayoutSet
    best: LayoutSet  # those that lack the fewest
    # by_cases.py
    helping: int
    resting: int  # the set of tiles whose loss may change anything
    # by_hall.py and by_search.py
    solver: Ref[Solver]
    near_blocks: int  # the set of those that have a best layout
    first_count: Int16
    last_place: Int16  # where `next_layout` last stopped, as a hint
    drops_dead: bool


class HallCount(Struct):
    """One of Hall's conditions, for a block of layouts."""

    cards: Tally  # that count toward it
    tight: LayoutSet  # those that have no card to spare for it
    best: LayoutSet  # in a block's first count: those that are just `missing` cards away
    live: LayoutSet  # likewise


class _Counts(Struct):
    all: Annotated[Span[HallCount], MAX_COUNTS]


class Hand(Struct):
    count: Annotated[Span[Int8], CODES]
    held: int  # the set of cards with a count above zero
    size: int
    missing: int  # the fewest further cards that complete one of its goals
    on_fast_path: bool  # it has one goal, which it follows by classes
    is_vast: bool  # one of its goals is
    wild: int  # the card that stands for others
    tables: Ref[GoalTables]
    follower: Ref[Follower]  # off the fast path
    board: Ref[SpaceTable]  # for by_spaces.py
    gained: int  # the sets of tiles that its tracks have yet to follow, for by_spaces.py
    lost: int
    goal_count: int
    counts_used: int
    layers: Annotated[Span[int], MAX_COPIES + 1]  # for by_cases.py
    goals: Annotated[Span[Int16], MAX_PHASES]
    supply: Annotated[Span[Int8], CODES]  # its wilds, and all else that it has or may yet get
    # These come last, for a game has room only for those that it uses.
    tracks: Annotated[Span[Track], MAX_PHASES]
    room_for_counts: _Counts


_TRACKS_START = Hand.fields["tracks"][0]
_TRACK_BYTES, _COUNT_BYTES = Track.dtype.itemsize, HallCount.dtype.itemsize


def bytes_for(goals: int, counts: int) -> int:
    return _TRACKS_START + goals * _TRACK_BYTES + counts * _COUNT_BYTES


_bytes_for = kernel(bytes_for)


@kernel
def copy_hand(sketch: Hand, hand: Hand) -> None:
    copy_start(sketch, hand, _bytes_for(hand.goal_count, hand.counts_used))


@kernel
def room_after_tracks(hand: Hand) -> Span[HallCount]:
    return overlay(_Counts, section(hand.tracks, hand.goal_count, 0)).all


@kernel
def counts_in(hand: Hand, track: Track) -> Span[HallCount]:
    return section(room_after_tracks(hand), track.first_count, track.goal.counts)


@kernel
def has_follower(hand: Hand) -> bool:
    """For a hand that is off the fast path. Once laid, it has no goal to follow."""
    return not hand.tables.are_plain and hand.goal_count > 0


@kernel
def wilds_in(hand: Hand) -> int:
    return hand.count[hand.wild]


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
