"""Fit a network by gradient descent, with Adam."""

import math
from typing import Annotated

import numpy as np

from simcore.jit import Float32, Span, Struct, clear, each, kernel, scratch, section
from simcore.jit.lanes import (
    WIDTH,
    Lanes,
    nonzeros,
    roots,
    row_of,
    set_row,
    spread,
    times_plus,
    total,
    where_positive,
)
from simcore.networks.network import (
    FIRST_BIAS,
    HIDDEN_ROWS,
    OPTION_ROWS,
    OUTPUT,
    POSITION_FEATURES,
    ROWS,
    SECOND_BIAS,
    SIZE,
    Activations,
    Slate,
    features_of,
)

_MOMENTUM, _MEMORY = 0.9, 0.999
_FLOOR = 1e-12  # under the mean square of a gradient, which keeps every number a normal one


class Descent(Struct):
    weights: Annotated[Span[Float32], SIZE]
    mean: Annotated[Span[Float32], SIZE]  # of recent gradients
    square: Annotated[Span[Float32], SIZE]
    gradient: Annotated[Span[Float32], SIZE]  # summed over the examples that are waiting
    waiting: int
    steps: int


class _Units(Struct):
    of: Annotated[Span[Float32], WIDTH]


def first_weights(rng: np.random.Generator) -> np.ndarray:
    """Every score starts at zero."""
    weights = rng.uniform(-1, 1, (ROWS, WIDTH)).astype(np.float32)
    weights[:OPTION_ROWS] *= 0.15
    weights[OPTION_ROWS:] *= 0.35
    weights[FIRST_BIAS:] = 0
    return weights.ravel()


@kernel
def _add(gradient: Span[Float32], row: int, lanes: Lanes) -> None:
    set_row(gradient, row, row_of(gradient, row) + lanes)


@kernel
def _blame(gradient: Span[Float32], first_row: int, inputs: Span[Float32], slopes: Lanes) -> None:
    for index in each(nonzeros(row_of(inputs, 0))):
        row = first_row + index
        set_row(gradient, row, times_plus(slopes, spread(inputs[index]), row_of(gradient, row)))


@kernel
def add_gradient(descent: Descent, slate: Slate, found: Activations, errors: Span[float]) -> None:
    """`errors` holds the slope of the loss in each option's score."""
    weights, gradient, shared, first = descent.weights, descent.gradient, spread(0), scratch(_Units)
    for option in range(slate.count):
        error, units = spread(errors[option]), section(found.first, option * WIDTH, WIDTH)
        second = where_positive(row_of(found.second, option), error * row_of(weights, OUTPUT))
        _add(gradient, OUTPUT, error * row_of(found.second, option))
        _add(gradient, SECOND_BIAS, second)
        _blame(gradient, HIDDEN_ROWS, units, second)
        clear(first)
        for unit in each(nonzeros(row_of(units, 0))):
            first.of[unit] = total(second * row_of(weights, HIDDEN_ROWS + unit))
        _blame(gradient, OPTION_ROWS, features_of(slate, option), row_of(first.of, 0))
        shared = shared + row_of(first.of, 0)
    _add(gradient, FIRST_BIAS, shared)
    for start in range(0, POSITION_FEATURES, WIDTH):
        _blame(gradient, start, section(slate.position, start, WIDTH), shared)
    descent.waiting += 1


@kernel
def _toward(old: Lanes, new: Lanes, kept: float) -> Lanes:
    return times_plus(old, spread(kept), new * spread(1 - kept))


@kernel
def take_step(descent: Descent, rate: float) -> None:
    if not descent.waiting:
        return
    descent.steps += 1
    # Over the root, so that the noise is the same for a short batch.
    scale = spread(1 / math.sqrt(descent.waiting))
    rate *= math.sqrt(1 - _MEMORY**descent.steps)
    for row in range(ROWS):
        slope = times_plus(row_of(descent.gradient, row), scale, spread(_FLOOR))
        mean = _toward(row_of(descent.mean, row), slope, _MOMENTUM)
        square = _toward(
            row_of(descent.square, row), times_plus(slope, slope, spread(_FLOOR)), _MEMORY
        )
        set_row(descent.mean, row, mean)
        set_row(descent.square, row, square)
        set_row(
            descent.weights, row, row_of(descent.weights, row) - spread(rate) * mean / roots(square)
        )
    clear(descent.gradient)
    descent.waiting = 0
