"""A value with its 95% interval: made from a standard error, and shown with fitting digits."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import NormalDist

import scipy

SHARE, GAIN, CHANGE = "share", "gain", "change"


@dataclass(frozen=True)
class Estimate:
    """An end is NaN where one sample gives no interval. An exact value has no width."""

    value: float
    low: float
    high: float
    # SHARE shows as %, GAIN as percentage points, and CHANGE with a sign. The rest are amounts.
    unit: str = ""

    @classmethod
    def exact(cls, value: float, unit: str = "") -> "Estimate":
        return cls(value, value, value, unit)

    @property
    def is_defined(self) -> bool:
        return math.isfinite(self.value)

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or -1 if the interval is clear of zero, else 0."""
        return int(self.low > 0) - int(self.high < 0)

    def __neg__(self) -> "Estimate":
        return replace(self, value=-self.value, low=-self.high, high=-self.low)

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor, self.unit)

    def shifted(self, by: float, unit: str = "") -> "Estimate":
        return Estimate(self.value + by, self.low + by, self.high + by, unit)

    def __str__(self) -> str:
        if not self.is_defined:
            return "n/a"
        scale, suffix = {SHARE: (100, "%"), GAIN: (100, " pp")}.get(self.unit, (1, ""))
        sign = "+" if self.unit in (GAIN, CHANGE) and (self.value or self.margin) else ""
        if not math.isfinite(self.margin):
            return f"{_in_digits(self.value * scale, 3, sign)}{suffix} [no interval]"
        if self.margin <= 1e-12 * abs(self.value):
            return f"{_in_digits(self.value * scale, 5, sign)}{suffix}"
        # A margin keeps two digits if it starts with 1 or 2, and one otherwise.
        digits = max(0, -math.floor(math.log10(self.margin * scale / 3)))
        if sign and self.sign and not round(min(abs(self.low), abs(self.high)) * scale, digits):
            digits += 1  # so that it is seen to be clear of zero
        digits *= not isinstance(self.value, int)
        value, low, high = (
            f"{x * scale:{sign}z,.{digits}f}" for x in (self.value, self.low, self.high)
        )
        return f"{value}{suffix} [{low}, {high}]"


def _in_digits(value: float, digits: int, sign: str) -> str:
    """So many significant digits, and never an exponent."""
    return f"{Decimal(f'{value:.{digits}g}'):{sign}z,f}"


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
