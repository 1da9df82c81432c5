"""Do reviews rank players as their results do? Run it as: python -m benchmarks.reviews GAMES

Each policy plays Phase 10 against three experts, and each of its games is reviewed.
"""

import sys
import tempfile

import numpy as np

import analysis
from analysis.stats.estimate import CHANGE
from analysis.stats.statistic import Statistic

_POLICIES = ("learned", "expert", "greedy", "greedy:mistakes=0.3")
_SEED, _EFFORT = 90, 20


def _losses(policy: str, games: int) -> np.ndarray:
    """Each game's, in points of win chance."""
    with tempfile.TemporaryDirectory() as run:
        seats = [policy, *["expert"] * 3]
        analysis.simulate(games, policy=seats, seed=_SEED, out=run, record="decisions")
        reviews = (analysis.review(run, game=n, effort=_EFFORT, seed=_SEED) for n in range(games))
        return np.array([100 * review.total_loss for review in reviews])


if __name__ == "__main__":
    for name in _POLICIES:
        loss = Statistic.of_mean(_losses(name, int(sys.argv[1])))
        print(f"{name:20}", loss.estimate(CHANGE), flush=True)  # it can be below zero
