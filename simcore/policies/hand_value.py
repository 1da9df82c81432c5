"""What a hand is worth: its goals' points against their distance and their live outs."""

from simcore.jit import Int8, Span, Struct, count_among, kernel, scratch
from simcore.jit.ways import any_way
from simcore.melds.fast_path import fast_helpful, fast_use
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.prospects import focus
from simcore.melds.queries import helpful
from simcore.melds.updates import add_card, remove_card

# Every exchange of cards must gain something, so that no chain of them can come round again.
LEAST_GAIN = 1e-6

_ALL_CARDS = (1 << 54) - 1
_HORIZON = 2  # goals that are this much further than the nearest still count


class ValueWeights(Struct):
    """The first numbers of every expert."""

    decay: float  # the share of its value that a goal keeps for each further card missing
    half_outs: float  # the outs at which the next card is half as good as in hand
    ambition: float  # the power to which a goal's points are raised


@kernel
def _chance_of(missing: int, helping: int, unseen: Span[Int8], weights: ValueWeights) -> float:
    outs = count_among(unseen, helping) + 0.5
    chance = outs / (outs + abs(weights.half_outs))
    for _ in range(missing - 1):
        chance *= weights.decay
    return chance if missing else 1.0 / weights.decay


@kernel
def _chance(hand: Hand, unseen: Span[Int8], weights: ValueWeights) -> float:
    return _chance_of(hand.missing, helpful(hand, _ALL_CARDS), unseen, weights)


@kernel
def hand_value(hand: Hand, unseen: Span[Int8], weights: ValueWeights) -> float:
    if needs_solver(hand):  # its outs would take a search each
        return weights.decay**hand.missing
    if hand.goal_count == 1:
        return _chance(hand, unseen, weights)
    total, sketch = 0.0, scratch(Hand)
    for index in range(hand.goal_count):
        focus(sketch, hand, hand.goals[index])
        if sketch.missing <= hand.missing + _HORIZON:
            points = max(hand.tables.goals[hand.goals[index]].points, 1)
            total += points**weights.ambition * _chance(sketch, unseen, weights)
    return total


@kernel
def value_with(hand: Hand, card: int, unseen: Span[Int8], weights: ValueWeights) -> float:
    add_card(hand, card)
    after = hand_value(hand, unseen, weights)
    remove_card(hand, card)
    return after


@kernel
def value_kept(
    hand: Hand, card: int, whole: float, unseen: Span[Int8], weights: ValueWeights
) -> float:
    """The share of its `whole` value that a hand keeps without a card."""
    if hand.on_fast_path and hand.goal_count == 1 and hand.missing > 0 and card != hand.wild:
        best, use = hand.trackers[0].best, fast_use(hand, card)
        if not any_way(best & use):
            return 1.0
        if any_way(best & ~use):
            helping = fast_helpful(hand, best & ~use)
            return _chance_of(hand.missing, helping, unseen, weights) / whole
    remove_card(hand, card)
    after = hand_value(hand, unseen, weights)
    add_card(hand, card)
    return after / whole
