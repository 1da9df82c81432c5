"""The distribution of a count that may be large, in a fixed number of bins."""

import math
from dataclasses import replace

import numpy as np
import scipy

from analysis.stats.estimate import ALPHA, Estimate, Z
from analysis.stats.statistic import Statistic

_EXACT = 512  # larger counts share bins, each 1% wide
_GROWTH = 1.01


class Bins:
    """Bin n holds the counts above `edges[n - 1]`, up to `edges[n]`."""

    def __init__(self, most: int) -> None:
        steps = np.arange(np.ceil(np.log(most / _EXACT) / np.log(_GROWTH)) + 1)
        self.edges = np.concatenate([np.arange(_EXACT), np.ceil(_EXACT * _GROWTH**steps)]).astype(
            int
        )
        self.edges = np.unique(self.edges.clip(max=most))

    def key(self, counts: np.ndarray) -> tuple[np.ndarray, int]:
        """For `sample.count`."""
        return np.searchsorted(self.edges, counts), len(self.edges)

    def quantile(self, histogram: Statistic, share: float) -> Estimate:
        """The least count that so many stay within, between two order statistics.

        The counts of one deal weigh as one. With too few deals, nothing bounds it from above.
        """
        within, size = np.cumsum(histogram.values[0]), histogram.deals
        within = within / (within[-1] / size)
        below, above = (
            math.ceil(scipy.special.bdtrik(tail, size, share))
            for tail in (ALPHA / 2, 1 - ALPHA / 2)
        )
        low, value, high = np.searchsorted(within, [below, share * size, above + 1]).tolist()
        return Estimate(
            float(self.edges[value]),
            float(self.edges[low - 1] + 1 if low else 0),
            float(self.edges[high]) if above < size else math.inf,
        )

    def quantile_sample(self, histogram: Statistic, share: float) -> Statistic:
        """For differences. A jackknife fails on a quantile itself, so each copy moves by the share
        that lies within it, over the density around it (Woodruff).
        """
        shares = cumulative(histogram).values
        margin = Z * math.sqrt(share * (1 - share) / histogram.deals)
        ends = np.clip([share - margin, share, share + margin], 1e-9, 1 - 1e-9)
        low, at, high = np.searchsorted(shares[0], ends)
        slope = max(self.edges[high] - self.edges[low], 1) / (ends[2] - ends[0])
        values = self.edges[at] - slope * (shares[:, at] - shares[0, at])
        if math.isinf(self.quantile(histogram, share).high):
            values[1:] = math.nan
        return replace(histogram, values=values)


def cumulative(histogram: Statistic) -> Statistic:
    total = histogram.apply(lambda counts: counts.sum(axis=-1, keepdims=True))
    return histogram.apply(lambda counts: np.cumsum(counts, axis=-1)) / total
