"""Intervals from sums over independent units: games, or sets of games on one deal."""

import math
from statistics import NormalDist

import numpy as np

from analysis.stats.estimate import GAIN, SHARE, Estimate

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)


def t_quantile(freedom: float, alpha: float = ALPHA) -> float:
    """Student's two-sided critical value: exact for 1 and 2 degrees, then Fisher's expansion."""
    if freedom < 1:
        return math.nan
    if freedom < 3:
        cover = 1 - alpha
        return math.tan(math.pi * cover / 2) if freedom < 2 else cover * (2 / (1 - cover**2)) ** 0.5
    z = NormalDist().inv_cdf(1 - alpha / 2)
    terms = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def ratio_error(units: int, x: float, y: float, xx: float, xy: float, yy: float) -> float:
    """The standard error of sum(x) / sum(y), by the delta method."""
    if units < 2 or not y:
        return math.nan
    squares = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y * y)
    return math.sqrt(max(squares, 0) * units / (units - 1)) / y


def mean_error(units: int, x: float, xx: float) -> float:
    return ratio_error(units, x, units, xx, x, units)


def around(value: float, error: float, critical: float, unit: str = "") -> Estimate:
    return Estimate(value, value - critical * error, value + critical * error, unit)


def share(value: float, error: float, units: int, critical: float = Z) -> Estimate:
    """Wilson's interval at the sample size that the error implies, so that 0 and 1 get one too."""
    if math.isnan(value):
        return Estimate(value, value, value, SHARE)
    size = value * (1 - value) / error**2 if error > 1e-12 and 0 < value < 1 else units
    pull = (critical if math.isfinite(critical) else Z) ** 2 / size
    middle = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(
        value, min(max(middle - margin, 0), value), max(min(middle + margin, 1), value), SHARE
    )


def mean_of(values: np.ndarray) -> Estimate:
    return around(*_mean_and_error(values), t_quantile(len(values) - 1))


def share_of(outcomes: np.ndarray) -> Estimate:
    return share(*_mean_and_error(outcomes), len(outcomes))


def _mean_and_error(values: np.ndarray) -> tuple[float, float]:
    values = values.astype(float)
    return float(values.mean()), mean_error(len(values), values.sum(), values @ values)


def gain(value: float, error: float, units: int, critical: float) -> Estimate:
    """A difference of shares. Where no unit differed from another, a rare one still might."""
    margin = critical * error if error > 1e-12 else min(critical**2 / units, 2)
    margin = margin if math.isfinite(margin) else 2
    return Estimate(value, max(value - margin, -1), min(value + margin, 1), GAIN)


def anytime_critical(units: int, alpha: float = ALPHA, best_at: int = 10_000) -> float:
    """A critical value that holds at all sample sizes at once (Robbins's normal mixture)."""
    spread = units * (-2 * math.log(alpha) + math.log(1 - 2 * math.log(alpha))) / best_at
    return math.sqrt((spread + 1) / spread * math.log((spread + 1) / alpha**2))
