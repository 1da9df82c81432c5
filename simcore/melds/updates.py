"""Change a hand: give it goals, deal it, and add or remove a card, with `missing` kept right."""

from simcore.cards import WILD
from simcore.jit import Int8, Span, call, kernel, outlined, overlay, present, scratch, tally_cards
from simcore.melds.card_lists import CardList, cards_of, list_cards
from simcore.melds.goal_tables import (
    BY_CLASSES,
    BY_SOLVER,
    MAX_COUNTS,
    CompiledGoal,
    Follower,
    GoalTables,
)
from simcore.melds.hand import Hand, Track, has_follower, pull, put
from simcore.melds.methods import by_classes


@kernel
def drop_goals(hand: Hand) -> None:
    hand.goal_count = hand.counts_used = hand.missing = hand.gained = hand.lost = 0
    hand.on_fast_path = hand.is_vast = False


@kernel
def open_hand(hand: Hand, tables: GoalTables) -> None:
    """Start a hand. `aim_at` its goals next, and then `hold` its cards."""
    hand.tables, hand.wild = tables, tables.wild
    drop_goals(hand)


@kernel
def _choose_methods(hand: Hand, track: Track, goal: CompiledGoal) -> None:
    tables = hand.tables
    hand.on_fast_path = hand.goal_count == 1 and goal.method == BY_CLASSES
    if goal.method == BY_SOLVER:
        has_room = 0 < goal.counts <= MAX_COUNTS - hand.counts_used
        track.solver = tables.by_hall if has_room else tables.by_search
        track.first_count, hand.is_vast = hand.counts_used, hand.is_vast or goal.is_vast
        hand.counts_used += goal.counts if has_room else 0
    else:
        track.solver = tables.by_cases
    if goal.ends_board and goal.board.rows == hand.goal_count:
        hand.follower, hand.board, hand.counts_used = tables.by_spaces, goal.board, 1
    else:
        hand.follower = (
            overlay(Follower, track.solver) if hand.goal_count == 1 else tables.several_goals
        )


@kernel
def aim_at(hand: Hand, number: int) -> None:
    track = hand.tracks[hand.goal_count]
    goal = track.goal = hand.tables.goals[number]
    hand.goals[hand.goal_count], track.method, hand.on_fast_path = number, goal.method, True
    track.drops_dead = False
    hand.goal_count += 1
    if not hand.tables.are_plain:
        _choose_methods(hand, track, goal)


@kernel
def hold(hand: Hand, cards: Span[Int8]) -> None:
    """Replace all the cards of a hand."""
    tally_cards(hand.count, cards)
    hand.held, hand.size = present(hand.count), len(cards)
    if hand.on_fast_path:
        hand.missing = by_classes.begin(hand.tracks[0], cards, hand.count[WILD])
    elif has_follower(hand):
        hand.missing = call(hand.follower.begin, hand, hand.tracks[0], cards)


@kernel
def add_card(hand: Hand, card: int) -> None:
    put(hand, card)
    if hand.on_fast_path:
        hand.missing = by_classes.gain(hand.tracks[0], card, hand.count[WILD])
    elif has_follower(hand):
        hand.missing = call(hand.follower.follow, hand, hand.tracks[0], card, 1)


@kernel
def remove_card(hand: Hand, card: int) -> None:
    pull(hand, card)
    if hand.on_fast_path:
        hand.missing = by_classes.lose(hand.tracks[0], card, hand.count[WILD])
    elif has_follower(hand):
        hand.missing = call(hand.follower.follow, hand, hand.tracks[0], card, -1)


@outlined
def aim_alone(sketch: Hand, hand: Hand, goal: int) -> None:
    """The same cards, with this one goal."""
    cards = scratch(CardList)
    list_cards(cards, hand.count)
    open_hand(sketch, hand.tables)
    aim_at(sketch, goal)
    hold(sketch, cards_of(cards))
