"""Chances to win over the rounds of a game, with a scale that fits them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Curve = list[tuple[float, float]]  # each point's time in rounds, and its chance


class Graph(NamedTuple):
    curves: list[Curve]
    first: int  # of the rounds, from 0
    last: int
    low: float
    high: float


def graph_of(curves: Iterable[Curve], first: int, last: int) -> Graph:
    """The scale's ends and its middle are whole percentages."""
    curves = list(curves)
    chances = [100 * chance for curve in curves for _, chance in curve]
    step = 10 if max(chances) - min(chances) > 20 else 2
    low = min(math.floor(min(chances) / step) * step, 100 - step)
    high = max(math.ceil(max(chances) / step) * step, low + step)
    return Graph(curves, first, last, low / 100, high / 100)
