"""Change a hand: give it goals, deal it, and add or remove a card, with `missing` kept right."""

from simcore.cards import CODES, NO_CARD, WILD
from simcore.jit import Int8, Span, call, kernel, outlined, present, rarely, tally_cards
from simcore.jit.ways import no_counts
from simcore.melds.fast_path import fast_gain, fast_loss, fits_fast_path, measure_fast, tally_of
from simcore.melds.goal_tables import GoalTables, Part
from simcore.melds.hand import MAX_TRACKERS, Hand, needs_solver, pull, put, wilds_in
from simcore.melds.tracker import count_cards, measure, track_gain, track_loss

FAST_PATH, TRACKED, SOLVED = range(3)
_FAR = CODES


@kernel
def drop_goals(hand: Hand) -> None:
    hand.goal_count = hand.tracker_count = hand.missing = hand.line_count = hand.ledger_wilds = 0
    hand.solver_wilds, hand.on_fast_path = _FAR, False


@kernel
def open_hand(hand: Hand, tables: GoalTables) -> None:
    """Start a hand. `aim_at` its goals next, and then `hold` its cards."""
    hand.tables, hand.wild = tables, tables.wild
    drop_goals(hand)


@kernel
def _track(hand: Hand, part: Part) -> bool:
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        if tracker.block.index == part.block.index:
            tracker.live = tracker.live | part.ways
            return True
    if hand.tracker_count == MAX_TRACKERS:
        return False
    tracker = hand.trackers[hand.tracker_count]
    tracker.block, tracker.live = part.block, part.ways
    hand.tracker_count += 1
    return True


@kernel
def aim_at(hand: Hand, goal: int) -> None:
    target = hand.tables.goals[goal]
    hand.goals[hand.goal_count] = goal
    hand.goal_count += 1
    tracked = target.part_count > 0
    for part in range(target.part_count):
        tracked &= _track(hand, target.parts[part])
    if not tracked:
        hand.solver_wilds, hand.ledger_wilds = 0, _FAR
    elif target.needs_natural:
        # Trackers do not know that a phase needs a natural, which matters only among many wilds.
        hand.solver_wilds = min(hand.solver_wilds, target.size - 1)


@kernel
def _conclude(hand: Hand, tracked: int, card: int, change: int) -> None:
    hand.missing = call(hand.tables.measure, hand, card, change) if needs_solver(hand) else tracked


@outlined
def _measure_trackers(hand: Hand) -> None:
    missing = _FAR
    for index in range(hand.tracker_count):
        measure(hand.trackers[index], wilds_in(hand))
        missing = min(missing, hand.trackers[index].missing)
    _conclude(hand, missing, NO_CARD, 0)


@kernel
def measure_hand(hand: Hand) -> None:
    """Find `missing` from the trackers' tallies."""
    if hand.on_fast_path:
        measure_fast(hand)
    elif hand.goal_count:
        _measure_trackers(hand)


@kernel
def hold(hand: Hand, cards: Span[Int8]) -> None:
    """Replace all the cards of a hand."""
    tally_cards(hand.count, cards)
    hand.held, hand.size = present(hand.count), len(cards)
    hand.on_fast_path = fits_fast_path(hand)
    if hand.on_fast_path:
        tracker = hand.trackers[0]
        tracker.loose, hand.class_counts = tally_of(tracker.block, tracker.block.shift_of, cards)
        tracker.strict = no_counts()
    else:
        for index in range(hand.tracker_count):
            count_cards(hand.trackers[index], cards)
    measure_hand(hand)


@outlined
def _track_gain(hand: Hand, card: int) -> None:
    missing = _FAR
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        track_gain(tracker, card, card == hand.wild, wilds_in(hand))
        missing = min(missing, tracker.missing)
    _conclude(hand, missing, card, 1)


@outlined
def _track_loss(hand: Hand, card: int) -> None:
    missing = _FAR
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        track_loss(tracker, card, card == hand.wild, wilds_in(hand))
        missing = min(missing, tracker.missing)
    _conclude(hand, missing, card, -1)


@kernel
def add_card(hand: Hand, card: int) -> None:
    put(hand, card)
    if hand.on_fast_path:
        fast_gain(hand, card)
        if rarely(hand.count[WILD] >= hand.solver_wilds):
            hand.on_fast_path, hand.tracker_count, hand.solver_wilds = False, 0, 0
            _conclude(hand, 0, card, 1)
    elif hand.goal_count:
        _track_gain(hand, card)


@kernel
def remove_card(hand: Hand, card: int) -> None:
    pull(hand, card)
    if hand.on_fast_path:
        fast_loss(hand, card)
    elif hand.goal_count:
        _track_loss(hand, card)


@kernel
def path_of(hand: Hand) -> int:
    """A hand that once held many wilds stays on a slower path, which orders layouts its own way."""
    return FAST_PATH if hand.on_fast_path else TRACKED if hand.solver_wilds else SOLVED


@kernel
def hold_on_path(hand: Hand, cards: Span[Int8], path: int) -> None:
    """As `hold`, for a hand that has been on this path before."""
    if path == SOLVED and hand.solver_wilds:
        hand.tracker_count = hand.solver_wilds = 0
    hold(hand, cards)
    if hand.on_fast_path and path == TRACKED:
        hand.on_fast_path = False
        count_cards(hand.trackers[0], cards)
        measure_hand(hand)
