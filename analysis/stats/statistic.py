"""The one way from sums over independent deals to an interval for any statistic made from them.

A `Statistic` holds the sums, and copies of them that are disturbed as another seed might have. The
same arithmetic is done on all, and how far the copies then spread is the standard error.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from analysis.stats.estimate import (
    ALPHA,
    CHANGE,
    GAIN,
    NOISE,
    SHARE,
    Estimate,
    amount,
    around,
    gain,
    share,
    t_quantile,
)

BUCKETS = 100
_NUDGE = 0.01  # in standard errors: so small that any statistic is a straight line


def count(deals: np.ndarray, *keys: tuple[np.ndarray, int]) -> Callable[..., np.ndarray]:
    """A function that sums weights by bucket and by keys, each given with its number of values."""
    shape, cell = (BUCKETS, *(size for _, size in keys)), deals % BUCKETS
    for key, size in keys:
        cell = cell * size + key
    return lambda weights=None: np.bincount(cell, weights, math.prod(shape)).reshape(shape)


@dataclass(frozen=True)
class Statistic:
    values: np.ndarray  # row 0 is the statistic, and the other rows are its copies
    deals: int
    freedom: int
    inflation: float  # from the copies' spread to a standard error
    trials: Any = math.inf  # what a ratio is out of

    @classmethod
    def of_buckets(cls, counters: np.ndarray, deals: int) -> "Statistic":
        """From `count`. Each copy leaves one bucket out (the jackknife)."""
        total, filled = counters.sum(axis=0, keepdims=True, dtype=float), min(deals, BUCKETS)
        values = np.concatenate([total, total - counters[:filled]])
        return cls(values, deals, filled - 1, math.sqrt(filled - 1))

    @classmethod
    def of_products(cls, totals: Any, products: Any, deals: int) -> "Statistic":
        """From the sums of some counts, and of their products in pairs (the delta method)."""
        totals, products = np.array(totals, object), np.array(products, object)
        scatter = (deals * products - np.outer(totals, totals)).astype(float) / max(deals - 1, 1)
        variances, axes = np.linalg.eigh(scatter)
        variances[variances < 1e-13 * variances.max()] = 0
        steps = _NUDGE * (axes * np.sqrt(variances.clip(0))).T
        values = totals.astype(float) + np.vstack([np.zeros(len(totals)), steps, -steps])
        return cls(values, deals, deals - 1, math.sqrt(len(totals)) / _NUDGE)

    @classmethod
    def of_ratio(cls, moments: Any, deals: int) -> "Statistic":
        """From the sums of x, y, xx, xy and yy: all the x over all the y."""
        x, y, xx, xy, yy = moments
        sums = cls.of_products([x, y], [[xx, xy], [xy, yy]], deals)
        return sums[0] / sums[1]

    @classmethod
    def of_mean(cls, values: np.ndarray) -> "Statistic":
        """From one value for each deal."""
        values = values.astype(float)
        return cls.of_squares(values.sum(), values @ values, len(values))

    @classmethod
    def of_squares(cls, total: float, squares: float, deals: int) -> "Statistic":
        """A mean, from the sum of one value for each deal and the sum of their squares."""
        scatter = deals * squares - total * total
        step = _NUDGE * math.sqrt(max(scatter, 0) / max(deals - 1, 1))
        return cls(
            np.array([total, total + step, total - step]) / deals, deals, deals - 1, 1 / _NUDGE
        )

    def __getitem__(self, index: Any) -> "Statistic":
        trials = np.broadcast_to(self.trials, self.values.shape[1:])[index]
        return replace(self, values=self.values[:, *np.index_exp[index]], trials=trials)

    def __add__(self, other: "Statistic") -> "Statistic":
        return self._with(self.values + other.values, other.trials)

    def plus_independent(self, other: "Statistic") -> "Statistic":
        """The sum of two single figures from separate samples, so their variances add."""
        step = _NUDGE * math.hypot(self.error, other.error)
        values = self.value + other.value + np.array([0, step, -step])
        deals = min(self.deals, other.deals)
        return Statistic(values, deals, deals - 1, 1 / _NUDGE)

    def __sub__(self, other: "Statistic") -> "Statistic":
        with np.errstate(all="ignore"):
            return self._with(self.values - other.values, other.trials)

    def __truediv__(self, other: "Statistic | float") -> "Statistic":
        with np.errstate(all="ignore"):
            if isinstance(other, Statistic):
                return self._with(self.values / other.values, other.values[0])
            return self._with(self.values / other, math.inf)

    def _with(self, values: np.ndarray, trials: Any) -> "Statistic":
        return replace(self, values=values, trials=np.minimum(self.trials, trials))

    def __mul__(self, factor: Any) -> "Statistic":
        return self.apply(lambda values: values * factor)

    def sum(self, axis: int = -1) -> "Statistic":
        return self.apply(lambda values: values.sum(axis=axis))

    def apply(self, function: Callable[[np.ndarray], np.ndarray]) -> "Statistic":
        with np.errstate(all="ignore"):
            values = function(self.values)
        trials = self.trials if values.shape == self.values.shape else math.inf
        return replace(self, values=values, trials=trials)

    def highest_over_lowest(self) -> Estimate:
        """Of several positive figures, allowing for their being picked. NaN if the lowest is 0."""
        lowest, highest = np.argsort(np.nan_to_num(self.values[0]))[[0, -1]].tolist()
        pairs = math.comb(len(self.values[0]), 2)
        logarithm = (self[highest] / self[lowest]).apply(np.log).estimate(CHANGE, pairs)
        with np.errstate(all="ignore"):
            value, low, high = np.exp([logarithm.value, logarithm.low, logarithm.high]).tolist()
        return (
            Estimate(value, max(low, 1.0), high)
            if math.isfinite(value)
            else Estimate.exact(math.nan)
        )

    def undefined(self) -> "Statistic":
        return self * math.nan

    @property
    def value(self) -> float:
        return 0.0 if abs(self.values[0]) < NOISE else float(self.values[0])

    @property
    def error(self) -> float:
        """The standard error."""
        with np.errstate(all="ignore"):
            error = float(np.std(self.values[1:]) * self.inflation)
        return 0.0 if error < NOISE * max(abs(self.value), 1) else error

    def estimate(self, unit: str = "", among: int = 1, critical: float | None = None) -> Estimate:
        """With `among`, the interval is wide enough for so many to hold together."""
        error = self.error
        critical = critical or t_quantile(self.freedom, ALPHA / max(among, 1))
        # Trials on one deal may all go the same way, so they never count for more than one.
        trials = max(float(np.fmin(self.trials, self.deals)), 1)
        if unit == CHANGE:
            return around(self.value, error, critical, unit)
        interval = {SHARE: share, GAIN: gain}.get(unit, amount)
        return interval(self.value, error, trials, critical)
