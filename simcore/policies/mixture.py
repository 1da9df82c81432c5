"""A strategy that uses one of several others, by chance. It serves `mistakes` and `people`."""

from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np

from simcore.engine.streams import STYLES, roll
from simcore.engine.view import BaseView, Closure, run_closure
from simcore.jit import Ref, Span, Struct, kernel, overlay

_MOST_PARTS = 4
_SIDES = 1 << 31


class Mixture(Struct):
    parts: Annotated[Span[Ref[Closure]], _MOST_PARTS]
    limits: Annotated[Span[float], STYLES * _MOST_PARTS]  # the rolls at which each part ends


def mixture_of(parts: Sequence[Closure], odds: Callable[[int], Sequence[float]]) -> Mixture:
    """`odds` gives the chance of each part, for a seat's style."""
    limits = np.full((STYLES, _MOST_PARTS), float(_SIDES))
    limits[:, : len(parts) - 1] = np.cumsum(list(map(odds, range(STYLES))), axis=1)[:, :-1] * _SIDES
    mixture = Mixture(parts=[part._address for part in parts], limits=limits.ravel())
    mixture.keep(parts)
    return mixture


@kernel
def mixed_choice(view: BaseView) -> int:
    """As an ordinary player: well or carelessly, by the style that the seat has in this game."""
    mixture, rolled, part = overlay(Mixture, view.own), roll(view.stream, _SIDES), 0
    for place in range(_MOST_PARTS - 1):
        part += rolled >= mixture.limits[view.style * _MOST_PARTS + place]
    return run_closure(view, mixture.parts[part])
