"""Change a hand: give it goals, deal it, and add or remove a card, with `missing` kept right."""

from simcore.cards import CODES, WILD
from simcore.jit import Int8, Span, kernel, outlined, present, scratch, tally_cards
from simcore.melds import tracks
from simcore.melds.card_lists import CardList, cards_of, list_cards
from simcore.melds.goal_tables import BY_CLASSES, BY_SOLVER, MAX_COUNTS, GoalTables
from simcore.melds.hand import Hand, pull, put
from simcore.melds.methods import by_cases, by_classes

_FAR = CODES


@kernel
def drop_goals(hand: Hand) -> None:
    hand.goal_count = hand.counts_used = hand.missing = 0
    hand.on_fast_path = hand.is_vast = False


@kernel
def open_hand(hand: Hand, tables: GoalTables) -> None:
    """Start a hand. `aim_at` its goals next, and then `hold` its cards."""
    hand.tables, hand.wild = tables, tables.wild
    drop_goals(hand)


@kernel
def aim_at(hand: Hand, number: int) -> None:
    tables, track = hand.tables, hand.tracks[hand.goal_count]
    goal = track.goal = tables.goals[number]
    hand.goals[hand.goal_count], track.method, track.drops_dead = number, goal.method, False
    hand.goal_count += 1
    hand.on_fast_path = hand.goal_count == 1 and goal.method == BY_CLASSES
    if goal.method == BY_SOLVER:
        has_room = 0 < goal.counts <= MAX_COUNTS - hand.counts_used
        track.solver = tables.by_hall if has_room else tables.by_search
        track.first_count, hand.is_vast = hand.counts_used, hand.is_vast or goal.is_vast
        hand.counts_used += goal.counts if has_room else 0


@kernel
def find_missing(hand: Hand) -> None:
    """From its tracks."""
    missing = _FAR
    for index in range(hand.goal_count):
        missing = min(missing, hand.tracks[index].missing)
    hand.missing = missing


@outlined
def _begin_tracks(hand: Hand, cards: Span[Int8]) -> None:
    if hand.tables.has_cases:
        by_cases.lay_layers(hand)
    for index in range(hand.goal_count):
        tracks.begin(hand, hand.tracks[index], cards)
    find_missing(hand)


@kernel
def hold(hand: Hand, cards: Span[Int8]) -> None:
    """Replace all the cards of a hand."""
    tally_cards(hand.count, cards)
    hand.held, hand.size = present(hand.count), len(cards)
    if hand.on_fast_path:
        by_classes.begin(hand.tracks[0], cards, hand.count[WILD])
        hand.missing = hand.tracks[0].missing
    elif hand.goal_count:
        _begin_tracks(hand, cards)


@outlined
def _follow_tracks(hand: Hand, card: int, change: int) -> None:
    if hand.tables.has_cases:
        by_cases.flip_layer(hand, card, hand.count[card] + (change < 0))
    missing = _FAR
    for index in range(hand.goal_count):
        tracks.follow(hand, hand.tracks[index], card, change)
        missing = min(missing, hand.tracks[index].missing)
    hand.missing = missing


@kernel
def add_card(hand: Hand, card: int) -> None:
    put(hand, card)
    if hand.on_fast_path:
        by_classes.gain(hand.tracks[0], card, hand.count[WILD])
        hand.missing = hand.tracks[0].missing
    elif hand.goal_count:
        _follow_tracks(hand, card, 1)


@kernel
def remove_card(hand: Hand, card: int) -> None:
    pull(hand, card)
    if hand.on_fast_path:
        by_classes.lose(hand.tracks[0], card, hand.count[WILD])
        hand.missing = hand.tracks[0].missing
    elif hand.goal_count:
        _follow_tracks(hand, card, -1)


@outlined
def aim_alone(sketch: Hand, hand: Hand, goal: int) -> None:
    """The same cards, with this one goal."""
    cards = scratch(CardList)
    list_cards(cards, hand.count)
    open_hand(sketch, hand.tables)
    aim_at(sketch, goal)
    hold(sketch, cards_of(cards))
