"""Rules of thumb that `casual` can follow, and the parts of it that all games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simcore.engine.view import BaseView
from simcore.errors import InputError, quoted, suggestion
from simcore.jit import Int8, Span, Struct, each, kernel, overlay
from simcore.melds.hand import Hand
from simcore.melds.prospects import missing_for
from simcore.melds.updates import aim_alone
from simcore.rules.model import Rules


@dataclass(frozen=True)
class Tip:
    name: str
    text: str
    applies: Callable[[Rules], object] = lambda rules: True
    options: str = ""  # strategies that its follower needs, as in a policy's text
    others: str = ""  # likewise for the other players, if it could change nothing without them


def read_tips(typed: str, known: Sequence[Tip]) -> frozenset[str]:
    names, wanted = [tip.name for tip in known], frozenset(typed.replace("_", "-").split("+"))
    for name in sorted(wanted - {*names}):
        raise InputError(f"There is no tip {quoted(name)}. {suggestion(name, names)}")
    return wanted


class Habits(Struct):
    """What the strategies of `casual` read."""

    tips: int  # the set of those that it follows


@kernel
def follows(view: BaseView, tip: int) -> bool:
    return overlay(Habits, view.own).tips >> tip & 1 != 0


@kernel
def rather(view: BaseView, tip: int, cards: int, better: int) -> int:
    """If the seat follows the tip, narrow the cards to the better ones, unless that leaves none."""
    return cards & better if follows(view, tip) and cards & better else cards


@kernel
def fewest(counts: Span[Int8], cards: int) -> int:
    """Those of the cards with the lowest count."""
    least, found = 127, 0
    for card in each(cards):
        found = found * (counts[card] >= least) | (counts[card] <= least) << card
        least = min(least, counts[card])
    return found


@kernel
def aimed_by_value(sketch: Hand, hand: Hand) -> Hand:
    """The same cards with one goal: the richest, once points are halved for each missing card."""
    best, most = 0, -1.0
    for index in range(hand.goal_count):
        value = float(hand.tables.goals[hand.goals[index]].points)
        for _ in range(missing_for(hand, index)):
            value /= 2
        best, most = (hand.goals[index], value) if value > most else (best, most)
    aim_alone(sketch, hand, best)
    return sketch
