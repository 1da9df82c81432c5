"""Running sums for several arms on shared samples, of which an arm may have only the first."""

import math

import numpy as np

from analysis.stats.statistic import Statistic


class Means:
    def __init__(self, arms: int) -> None:
        self.counts = np.zeros(arms, int)
        self._totals, self._squares = np.zeros((2, arms))

    def add(self, arms: list[int], values: np.ndarray) -> None:
        """The values are by sample and arm."""
        self.counts[arms] += len(values)
        self._totals[arms] += values.sum(axis=0, dtype=float)
        self._squares[arms] += np.square(values, dtype=float).sum(axis=0)

    def mean(self, arm: int) -> float:
        return float(self._totals[arm] / self.counts[arm])

    def spread(self, arm: int) -> float:
        return math.sqrt(max(self._squares[arm] / self.counts[arm] - self.mean(arm) ** 2, 0))

    def sample(self, arm: int) -> Statistic:
        return Statistic.of_squares(self._totals[arm], self._squares[arm], int(self.counts[arm]))


class Pairs(Means):
    """With the difference of each two, on the samples that both have had."""

    def __init__(self, arms: int) -> None:
        super().__init__(arms)
        self._leads, self._lead_squares = np.zeros((2, arms, arms))

    def add(self, arms: list[int], values: np.ndarray) -> None:
        super().add(arms, values)
        leads = values - values[:, :1]  # small numbers, whose products cancel without noise
        totals, products = leads.sum(axis=0), leads.T @ leads
        both = np.add.outer(products.diagonal(), products.diagonal())
        squares = both - 2 * products
        self._leads[np.ix_(arms, arms)] += np.subtract.outer(totals, totals)
        self._lead_squares[np.ix_(arms, arms)] += np.where(squares > 1e-12 * both, squares, 0)

    def shared(self, arm: int, other: int) -> int:
        return int(self.counts[[arm, other]].min())

    def lead(self, arm: int, other: int) -> Statistic:
        sums = self._leads[arm, other], self._lead_squares[arm, other]
        return Statistic.of_squares(*sums, self.shared(arm, other))
