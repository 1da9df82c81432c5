"""Counters kept in buckets of deals, which give an interval for any statistic made from them.

Deals are independent and fall into the buckets in turn. Leaving out one bucket at a time (the
jackknife) then shows how far a ratio, a paired difference or a survival curve can wander.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.stats.estimate import GAIN, SHARE, Estimate
from analysis.stats.intervals import ALPHA, around, share, t_quantile

BUCKETS = 100


def count(deals: np.ndarray, *keys: tuple[np.ndarray, int]) -> Callable[..., np.ndarray]:
    """A function that sums weights by bucket and by keys, each given with its number of values."""
    shape, cell = (BUCKETS, *(size for _, size in keys)), deals % BUCKETS
    for key, size in keys:
        cell = cell * size + key
    return lambda weights=None: np.bincount(cell, weights, math.prod(shape)).reshape(shape)


@dataclass(frozen=True)
class Sample:
    """A statistic from all the data (row 0) and with each bucket left out. Does arithmetic."""

    values: np.ndarray
    deals: int

    @classmethod
    def of(cls, counters: np.ndarray, deals: int) -> "Sample":
        total = counters.sum(axis=0, keepdims=True, dtype=float)
        return cls(np.concatenate([total, total - counters[: min(deals, BUCKETS)]]), deals)

    def __getitem__(self, index: object) -> "Sample":
        return self.apply(lambda values: values[(slice(None), *np.index_exp[index])])  # type: ignore[index]

    def __add__(self, other: "Sample") -> "Sample":
        return self.apply(lambda values: values + other.values)

    def __sub__(self, other: "Sample") -> "Sample":
        return self.apply(lambda values: values - other.values)

    def __truediv__(self, other: "Sample | float") -> "Sample":
        return self.apply(lambda values: values / getattr(other, "values", other))

    def sum(self, axis: int = -1) -> "Sample":
        return self.apply(lambda values: values.sum(axis=axis))

    def apply(self, function: Callable[[np.ndarray], np.ndarray]) -> "Sample":
        with np.errstate(all="ignore"):
            return Sample(function(self.values), self.deals)

    @property
    def value(self) -> float:
        return float(self.values[0])

    def estimate(self, unit: str = "", among: int = 1) -> Estimate:
        """With `among`, the interval is wide enough for so many to hold together."""
        buckets = len(self.values) - 1
        with np.errstate(all="ignore"):
            error = float(np.std(self.values[1:]) * math.sqrt(buckets - 1))
        critical = t_quantile(buckets - 1, ALPHA / max(among, 1))
        if unit == SHARE:
            return share(self.value, error, self.deals, critical)
        if unit == GAIN and self.value and error < 1e-12:
            error = critical / self.deals  # a handful of deals that all came out alike
        return around(self.value, error, critical, unit)
