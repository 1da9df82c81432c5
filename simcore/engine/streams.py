"""Random streams (SplitMix64), each addressed by seed, deal, round and purpose."""

import numpy as np

from simcore.jit import Struct, UInt64, kernel, lowest, popcount, scratch
from simcore.jit.bits import wide_product

# A seat's own stream uses its number as the purpose.
FOR_DECK, FOR_FORCED_CARD, FOR_BOX, FOR_CATCH_UP, FOR_STYLE, FOR_FORKS = range(8, 14)
STYLES = 64  # of which each seat draws one for a game

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_27, _30, _31 = map(np.uint64, (27, 30, 31))


class RandomStream(Struct):
    state: UInt64


@kernel
def _mix(word: UInt64) -> UInt64:
    word = (word ^ word >> _30) * _FIRST
    word = (word ^ word >> _27) * _SECOND
    return word ^ word >> _31


@kernel
def key_of(seed: int, deal: int) -> UInt64:
    return _mix(_mix(np.uint64(seed) + _STEP) + np.uint64(deal) * _STEP)


@kernel
def address(stream: RandomStream, key: UInt64, round_number: int, purpose: int) -> None:
    stream.state = _mix(key + np.uint64(16 * round_number + purpose + 1) * _STEP)


@kernel
def next_word(stream: RandomStream) -> UInt64:
    stream.state += _STEP
    return _mix(stream.state)


@kernel
def split_off(word: UInt64, sides: int) -> tuple[int, UInt64]:
    """A roll, and the randomness that is left. Four rolls of 256 sides are even to within 1e-9."""
    rolled, rest = wide_product(word, sides)
    return int(np.int64(rolled)), rest


@kernel
def roll(stream: RandomStream, sides: int) -> int:
    """0 to sides - 1."""
    return split_off(next_word(stream), sides)[0]


@kernel
def happens(stream: RandomStream, chance: float) -> bool:
    return roll(stream, 1 << 31) < chance * (1 << 31)


@kernel
def pick(stream: RandomStream, members: int) -> int:
    """One member of a set that is not empty."""
    for _ in range(roll(stream, popcount(members))):
        members &= members - 1
    return lowest(members)


@kernel
def style_of(key: UInt64, seat: int) -> int:
    stream = scratch(RandomStream)
    address(stream, key, seat, FOR_STYLE)
    return split_off(stream.state, STYLES)[0]
