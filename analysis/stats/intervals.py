"""From a value and its standard error to an interval."""

import math
from statistics import NormalDist

import scipy

from analysis.stats.estimate import GAIN, SHARE, Estimate

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)
NOISE = 1e-10  # anything smaller is left over from rounding


def t_quantile(freedom: float, alpha: float = ALPHA) -> float:
    """Student's two-sided critical value."""
    if freedom < 1:
        return math.nan
    return float(scipy.special.stdtrit(freedom, 1 - alpha / 2))


def anytime_critical(units: int, alpha: float = ALPHA, best_at: int = 10_000) -> float:
    """A critical value that holds at all sample sizes at once (Robbins's normal mixture)."""
    spread = units * (-2 * math.log(alpha) + math.log(1 - 2 * math.log(alpha))) / best_at
    return math.sqrt((spread + 1) / spread * math.log((spread + 1) / alpha**2))


def around(value: float, error: float, critical: float, unit: str = "") -> Estimate:
    return Estimate(value, value - critical * error, value + critical * error, unit)


def share(value: float, error: float, trials: float, critical: float = Z) -> Estimate:
    """Wilson's interval at the sample size that the error implies, so that 0 and 1 get one too."""
    if math.isnan(value):
        return Estimate(value, value, value, SHARE)
    size = value * (1 - value) / error**2 if error > 0 and 0 < value < 1 else trials
    pull = (critical if math.isfinite(critical) else Z) ** 2 / size
    middle = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * max(value * (1 - value), 0) + pull**2 / 4) / (1 + pull)
    low, high = (middle - margin) * (value > 0), middle + margin if value < 1 else 1.0
    return Estimate(value, min(max(low, 0.0), value), max(min(high, 1.0), value), SHARE)


def amount(value: float, error: float, trials: float, critical: float) -> Estimate:
    """The mean of what is never negative: Poisson's score interval, at the size the error implies.

    Where nothing was counted yet, one of the trials still might have.
    """
    step = error**2 / value if value > 0 else 1 / trials
    middle = value + critical**2 * step / 2
    margin = critical * math.sqrt(error**2 + (critical * step / 2) ** 2)
    return Estimate(value, max(middle - margin, 0.0) if value > 0 else value, middle + margin)


def gain(value: float, error: float, trials: float, critical: float) -> Estimate:
    """A difference of shares. Where no trial differed from another, a rare one still might."""
    if math.isnan(value):
        return Estimate(value, value, value, GAIN)
    margin = critical * error if error != 0 else min(critical**2 / trials, 2)
    margin = margin if math.isfinite(margin) else 2
    return Estimate(value, max(value - margin, -1), min(value + margin, 1), GAIN)


def lead_over(share: Estimate, other: Estimate) -> Estimate:
    """The difference of two shares that were measured apart (Newcombe's interval)."""
    lead = share.value - other.value
    below = math.hypot(share.value - share.low, other.high - other.value)
    above = math.hypot(share.high - share.value, other.value - other.low)
    return Estimate(lead, lead - below, lead + above, GAIN)
