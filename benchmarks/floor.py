"""The speed floor: what a simulator costs if it deals and draws, and decides nothing.

Absolute times mean little on a shared machine, so speed goals are multiples of this floor,
measured in the same run on one thread.
"""

import numpy as np
from numba import njit

DECK_SIZE = 108


@njit(nogil=True)
def draw_cards(rounds: int, cards_per_round: int) -> int:
    """Draw from a fresh deck each round by a lazy Fisher-Yates shuffle on splitmix64."""
    fresh = np.arange(DECK_SIZE).astype(np.int8)
    deck = fresh.copy()
    state = np.uint64(1)
    checksum = 0
    for _ in range(rounds):
        for i in range(DECK_SIZE):
            deck[i] = fresh[i]
        for drawn in range(cards_per_round):
            state += np.uint64(0x9E3779B97F4A7C15)
            z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            z ^= z >> np.uint64(31)
            left = DECK_SIZE - drawn
            pick = ((z >> np.uint64(32)) * np.uint64(left)) >> np.uint64(32)
            checksum += deck[pick]
            deck[pick] = deck[left - 1]
    return checksum
