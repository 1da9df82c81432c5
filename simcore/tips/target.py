"""Among several goals, the one that a person would go for."""

from simcore.jit import kernel, outlined, scratch
from simcore.melds.hand import Hand
from simcore.melds.prospects import missing_for
from simcore.melds.queries import helpful, spare
from simcore.melds.updates import aim_alone


@kernel
def target_of(hand: Hand) -> int:
    """The place of the richest goal, once its points are halved for each card that it lacks."""
    best, most = 0, -1.0
    for index in range(hand.goal_count):
        points = max(hand.tables.goals[hand.goals[index]].points, 1)
        value = points / (1 << missing_for(hand, index))
        best, most = (index, value) if value > most else (best, most)
    return best


@kernel
def needed_by(hand: Hand, offers: int, is_gaining: bool) -> int:
    """The offers that would bring the hand nearer, or else the cards that it cannot spare."""
    return helpful(hand, offers) if is_gaining else hand.held & ~spare(hand, hand.held)


@outlined
def needed_by_target(hand: Hand, offers: int, is_gaining: bool) -> int:
    if hand.goal_count > 1:
        sketch = scratch(Hand)
        aim_alone(sketch, hand, hand.goals[target_of(hand)])
        hand = sketch
    return needed_by(hand, offers, is_gaining)
