"""How promising a hand is: its goals' points against their distance and their live outs."""

from simcore.jit import Int8, Row, Struct, count_among, kernel, scratch
from simcore.jit.ways import any_way
from simcore.melds.express import express_helpful, express_use
from simcore.melds.hand import Hand, needs_solver
from simcore.melds.holding import add_card, remove_card
from simcore.melds.prospects import focus
from simcore.melds.queries import helpful

# Every exchange of cards must gain something, so that no chain of them can come round again.
LEAST_GAIN = 1e-6

_ALL_CARDS = (1 << 54) - 1
_HORIZON = 2  # goals that are this much further than the nearest still count


class Hopes(Struct):
    """The first numbers of every expert."""

    decay: float  # the share of its promise that a goal keeps for each further card missing
    half_outs: float  # the outs at which the next card is half as good as in hand
    ambition: float  # the power to which a goal's points are raised


@kernel
def _chance_of(missing: int, helping: int, unseen: Row[Int8], hopes: Hopes) -> float:
    outs = count_among(unseen, helping) + 0.5
    chance = outs / (outs + abs(hopes.half_outs))
    for _ in range(missing - 1):
        chance *= hopes.decay
    return chance if missing else 1.0 / hopes.decay


@kernel
def _chance(hand: Hand, unseen: Row[Int8], hopes: Hopes) -> float:
    return _chance_of(hand.missing, helpful(hand, _ALL_CARDS), unseen, hopes)


@kernel
def promise(hand: Hand, unseen: Row[Int8], hopes: Hopes) -> float:
    if needs_solver(hand):  # its outs would take a search each
        return hopes.decay**hand.missing
    if hand.goal_count == 1:
        return _chance(hand, unseen, hopes)
    total, sketch = 0.0, scratch(Hand)
    for index in range(hand.goal_count):
        focus(sketch, hand, hand.goals[index])
        if sketch.missing <= hand.missing + _HORIZON:
            points = max(hand.book.goals[hand.goals[index]].points, 1)
            total += points**hopes.ambition * _chance(sketch, unseen, hopes)
    return total


@kernel
def promise_with(hand: Hand, card: int, unseen: Row[Int8], hopes: Hopes) -> float:
    add_card(hand, card)
    after = promise(hand, unseen, hopes)
    remove_card(hand, card)
    return after


@kernel
def promise_kept(hand: Hand, card: int, whole: float, unseen: Row[Int8], hopes: Hopes) -> float:
    """The share of its `whole` promise that a hand keeps without a card."""
    if hand.express and hand.goal_count == 1 and hand.missing > 0 and card != hand.wild:
        best, use = hand.trackers[0].best, express_use(hand, card)
        if not any_way(best & use):
            return 1.0
        if any_way(best & ~use):
            helping = express_helpful(hand, best & ~use)
            return _chance_of(hand.missing, helping, unseen, hopes) / whole
    remove_card(hand, card)
    after = promise(hand, unseen, hopes)
    add_card(hand, card)
    return after / whole
