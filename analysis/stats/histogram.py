"""The distribution of a count that may be large, in a fixed number of bins."""

import numpy as np

from analysis.stats.sample import Sample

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

    def quantile(self, histogram: Sample, share: float) -> Sample:
        """The least count that so many stay within. The copies move smoothly around it."""

        def of(counts: np.ndarray) -> float:
            within, wanted = np.cumsum(counts), share * counts.sum()
            at = max(int(np.searchsorted(within, wanted)), 1)
            width = self.edges[at] - self.edges[at - 1]
            return float(self.edges[at] - width * (within[at] - wanted) / counts[at])

        smooth = histogram.apply(lambda copies: np.array(list(map(of, copies))))
        return smooth.apply(lambda values: values - values[0] + np.ceil(values[0]))


def cumulative(histogram: Sample) -> Sample:
    total = histogram.apply(lambda counts: counts.sum(axis=-1, keepdims=True))
    return histogram.apply(lambda counts: np.cumsum(counts, axis=-1)) / total
