"""Grade a move by the chance to win that it gives away."""

from analysis.stats.estimate import Estimate

BEST, FINE, MISTAKE, BLUNDER = "best", "fine", "mistake", "blunder"
_MISTAKE, _BLUNDER = 0.005, 0.025  # in whole percentages, 1 and 3


def grade_of(loss: Estimate, is_best: bool) -> str:
    """A loss whose interval holds zero is a tie, and no mistake."""
    if is_best:
        return BEST
    if loss.sign <= 0 or loss.value < _MISTAKE:
        return FINE
    return MISTAKE if loss.value < _BLUNDER else BLUNDER


def percent(chance: float) -> str:
    """As players see it. Only what is certain is 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"
