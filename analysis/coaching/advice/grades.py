"""Grade a move by the share that it gives away of what the round can change.

An error costs little of the chance to win in the first round, and much in the last. As a share of
the round's stakes it costs about the same in both.
"""

from analysis.stats.estimate import Estimate

BEST, FINE, MISTAKE, BLUNDER = "best", "fine", "mistake", "blunder"
MISTAKE_SHARE, BLUNDER_SHARE = 0.05, 0.12


def grade_of(loss: Estimate, shown: Estimate, stakes: float) -> str:
    """Of a move that is not the best. Its interval must rule out the grade two below.

    `shown` is the same loss, with an interval that holds for all the moves at once. A blunder goes
    by that, because among many moves one looks far worse by luck.
    """
    if loss.value > BLUNDER_SHARE * stakes and shown.low > MISTAKE_SHARE * stakes:
        return BLUNDER
    return MISTAKE if loss.value > MISTAKE_SHARE * stakes and loss.low > 0 else FINE


def share_lost(gain: Estimate, stakes: float) -> float:
    return 0.0 - gain.value / stakes if stakes else 0.0


def percent(chance: float) -> str:
    """As players see it. Only what is certain is 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"
