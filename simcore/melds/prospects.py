"""Look past `missing`: one goal at a time, the next-best ways, and ways that have died."""

from simcore.jit import Int8, Span, Struct, copy, count_among, kernel, outlined, section
from simcore.jit.ways import Ways, any_way, below, count_up, count_ways, no_counts
from simcore.melds.fast_path import fast_use, fast_wanted
from simcore.melds.goal_tables import DEPTH, MOST_TRACKED
from simcore.melds.hand import Hand, lines_of, needs_solver, wilds_in
from simcore.melds.layouts import tracker_of
from simcore.melds.tracker import missing_among, those_within, use_of, wanted_by, ways_within
from simcore.melds.updates import measure_hand


@outlined
def copy_hand(sketch: Hand, hand: Hand) -> None:
    copy(sketch.count, hand.count)
    sketch.held, sketch.size, sketch.missing = hand.held, hand.size, hand.missing
    sketch.on_fast_path = hand.on_fast_path
    sketch.lacking, sketch.class_counts = hand.lacking, hand.class_counts
    sketch.tables, sketch.wild, sketch.solver_wilds = hand.tables, hand.wild, hand.solver_wilds
    copy(sketch.goals, hand.goals)
    sketch.goal_count, sketch.tracker_count = hand.goal_count, hand.tracker_count
    for index in range(hand.tracker_count):
        sketch.trackers[index] = hand.trackers[index]
    sketch.ledger_wilds, sketch.near_blocks = hand.ledger_wilds, hand.near_blocks
    sketch.line_count, sketch.shape, sketch.ledger = hand.line_count, hand.shape, hand.ledger
    copy(section(lines_of(sketch), 0, hand.line_count), lines_of(hand))


class Prospect(Struct):
    """How a hand that does not need the solver stands toward one of its goals."""

    best: Ways  # of the goal's last part
    missing: int  # anything past the horizon is one more than that
    helping: int  # the set of cards that would lower that
    resting: int  # from boxes, in place of `best`: the set of those whose loss may change it


@outlined
def look_toward(prospect: Prospect, hand: Hand, goal: int, horizon: int) -> None:
    target, wilds, fewest, helping = hand.tables.goals[goal], wilds_in(hand), horizon + 1, 0
    for index in range(target.part_count):
        part = target.parts[index]
        tracker = tracker_of(hand, part)
        missing = missing_among(tracker, part.ways, wilds)
        best = prospect.best = those_within(tracker, part.ways, missing, wilds)
        if missing < fewest:
            fewest, helping = missing, 0
        if 0 < missing == fewest <= horizon:
            if hand.on_fast_path:
                helping = fast_wanted(hand, best)
            else:
                naturals, wants_wild = wanted_by(tracker, best, part.classes, missing)
                helping |= naturals | wants_wild << hand.wild
    prospect.missing, prospect.helping = fewest, helping


@kernel
def has_room_for(hand: Hand, goal: int, card: int) -> bool:
    """False only if no way of the goal has a slot for the card."""
    target = hand.tables.goals[goal]
    part = target.parts[0]
    return (
        card == hand.wild
        or target.part_count > 1
        or part.classes >> part.block.class_of[card] & 1 != 0
    )


@kernel
def rests_on(prospect: Prospect, hand: Hand, goal: int, card: int) -> bool:
    """False only if losing this held card would leave the prospect as it is."""
    target = hand.tables.goals[goal]
    if card == hand.wild or target.part_count > 1:
        return True
    if hand.on_fast_path:
        return any_way(prospect.best & fast_use(hand, card))
    tracker = tracker_of(hand, target.parts[0])
    return any_way(prospect.best & use_of(tracker, tracker.block.class_of[card], 0).loose)


@outlined
def drop_dead_ways(sketch: Hand, unseen: Span[Int8]) -> None:
    """Forget the ways that lack more dead naturals than the hand has wilds, if others remain."""
    if needs_solver(sketch):
        return
    for index in range(sketch.tracker_count):
        tracker = sketch.trackers[index]
        block, alive = tracker.block, tracker.live
        dead_slots = no_counts()
        for card_class in range(block.classes):
            members = block.members[card_class]
            supply = count_among(unseen, members) + count_among(sketch.count, members)
            for copies in range(supply + 1, MOST_TRACKED + 1):
                use = block.uses[card_class * DEPTH + copies]
                if not any_way(use.loose):
                    break
                dead_slots, alive = count_up(dead_slots, use.loose), alive & ~use.strict
        alive = alive & below(dead_slots, min(wilds_in(sketch), MOST_TRACKED) + 1)
        if any_way(alive):
            tracker.live = alive
    measure_hand(sketch)


@kernel
def backing(hand: Hand, card: int) -> float:
    """The share of the ways at most one card behind the best that use this held natural."""
    if hand.on_fast_path:
        tracker = hand.trackers[0]
        ways = tracker.live & below(tracker.loose, hand.lacking + 2)
        return count_ways(ways & fast_use(hand, card)) / count_ways(ways)
    using = near = 0
    for index in range(hand.tracker_count):
        tracker = hand.trackers[index]
        ways = ways_within(tracker, hand.missing + 1, wilds_in(hand))
        card_class = tracker.block.class_of[card]
        copies = count_among(hand.count, tracker.block.members[card_class])
        using += count_ways(ways & tracker.block.uses[card_class * DEPTH + copies].loose)
        near += count_ways(ways)
    return using / max(near, 1)
