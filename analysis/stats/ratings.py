"""Ratings from who wins at tables of many players: the Plackett-Luce model, for first place."""

import numpy as np

_PRIOR_WINS = 0.5  # so that a policy which never wins has a rating too
_MOST_STEPS = 5000
_ELO = 400  # for ten times the strength


def ratings_of(wins: np.ndarray, seats: np.ndarray) -> np.ndarray:
    """A seat wins in proportion to its policy's strength.

    `wins` is by copy, table and policy, and `seats` by table and policy. The fit is Hunter's MM.
    """
    won, games = wins.sum(axis=1) + _PRIOR_WINS, wins.sum(axis=2)
    strengths = np.ones_like(won)
    for _ in range(_MOST_STEPS):
        exposure = games / (strengths @ seats.T) @ seats + _PRIOR_WINS
        before, strengths = strengths, won / exposure
        strengths /= strengths.mean(axis=1, keepdims=True)
        if np.allclose(before, strengths, rtol=1e-11, atol=0):
            break
    return _ELO * np.log10(strengths)
