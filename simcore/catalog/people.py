"""The styles of `people`. They are our assumption about an ordinary table, fitted to no games.

Each game's catalog says which strategies a style mixes for each choice.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

_CARE = (0.3, 0.4, 0.5, 0.6)
_SLIPS = (0.0, 0.01, 0.02, 0.04)
_LEVELS = 4


class Style(NamedTuple):
    care: float  # how often it thinks a move through, as `expert` does
    slips: float  # how often it throws a card at random
    habit: int  # 0 to 3: whom it likes to skip, and whether it holds a skip back

    @classmethod
    def numbered(cls, style: int) -> "Style":
        care, slips, habit = (style // _LEVELS**place % _LEVELS for place in range(3))
        return cls(_CARE[care], _SLIPS[slips], habit)


Odds = Callable[[Style], dict[str, float]]  # the chance of each strategy, by its name


def careful_or(plain: str) -> Odds:
    return lambda style: {"expert": style.care, plain: 1 - style.care}


def parting(careless: str, slip: str) -> Odds:
    """For the choice of a card to give up."""

    def odds(style: Style) -> dict[str, float]:
        rest = 1 - style.care - style.slips
        return {"expert": style.care, careless: rest, slip: style.slips}

    return odds


def assumptions_about(policies: Iterable[Any]) -> list[str]:
    """What a result says if any of these policies plays as `people`."""
    said = "the styles of people are our guess at an ordinary table, and not fitted to human games"
    return [said] if any(policy.uses("people") for policy in policies) else []
