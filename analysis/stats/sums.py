"""What a chunk of games is boiled down to. Sums add up, in any order and on any machine."""

import numpy as np

Sums = dict[str, np.ndarray]


def added(sums: Sums, more: Sums) -> Sums:
    return sums | {name: sums.get(name, 0) + counted for name, counted in more.items()}


def products_of(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For a row of counts on each deal: their sums, and the sums of their products in pairs."""
    counts = counts.astype(np.int64)
    # Python's integers never overflow.
    return counts.sum(axis=0).astype(object), (counts.T @ counts).astype(object)
