"""A value with its 95% interval, shown with no more digits than the interval supports."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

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
