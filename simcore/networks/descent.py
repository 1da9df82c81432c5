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
    Candidates,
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


def first_weights(rng: np.random.Generator, zero_from_row: int) -> np.ndarray:
    """Random weights, with the last layer at zero so that every score starts at zero."""
    weights = rng.uniform(-1, 1, (ROWS, WIDTH)).astype(np.float32)
    weights[:OPTION_ROWS] *= 0.15
    weights[OPTION_ROWS:] *= 0.35
    weights[zero_from_row:] = 0
    return np.pad(weights.ravel(), (0, SIZE - weights.size))


@kernel
def add_to(gradient: Span[Float32], row: int, lanes: Lanes) -> None:
    set_row(gradient, row, row_of(gradient, row) + lanes)


@kernel
def backpropagate(
    gradient: Span[Float32], first_row: int, inputs: Span[Float32], slopes: Lanes
) -> None:
    for index in each(nonzeros(row_of(inputs, 0))):
        row = first_row + index
        set_row(gradient, row, times_plus(slopes, spread(inputs[index]), row_of(gradient, row)))


@kernel
def through_second_layer(descent: Descent, units: Span[Float32], slopes: Lanes) -> Lanes:
    """From the slopes in its sums to those in the sums of the units that it was given."""
    earlier = scratch(_Units)
    add_to(descent.gradient, SECOND_BIAS, slopes)
    backpropagate(descent.gradient, HIDDEN_ROWS, units, slopes)
    clear(earlier)
    for unit in each(nonzeros(row_of(units, 0))):
        earlier.of[unit] = total(slopes * row_of(descent.weights, HIDDEN_ROWS + unit))
    return row_of(earlier.of, 0)


@kernel
def backpropagate_position(descent: Descent, candidates: Candidates, slopes: Lanes) -> None:
    """An example's last step."""
    add_to(descent.gradient, FIRST_BIAS, slopes)
    for start in range(0, POSITION_FEATURES, WIDTH):
        backpropagate(descent.gradient, start, section(candidates.position, start, WIDTH), slopes)
    descent.waiting += 1


@kernel
def add_gradient(
    descent: Descent, candidates: Candidates, found: Activations, errors: Span[float]
) -> None:
    """`errors` holds the slope of the loss in each option's score."""
    shared, output = spread(0), row_of(descent.weights, OUTPUT)
    for option in range(candidates.count):
        error, second = spread(errors[option]), row_of(found.second, option)
        add_to(descent.gradient, OUTPUT, error * second)
        units = section(found.first, option * WIDTH, WIDTH)
        first = through_second_layer(descent, units, where_positive(second, error * output))
        backpropagate(descent.gradient, OPTION_ROWS, features_of(candidates, option), first)
        shared = shared + first
    backpropagate_position(descent, candidates, shared)


@kernel
def _toward(old: Lanes, new: Lanes, kept: float) -> Lanes:
    return times_plus(old, spread(kept), new * spread(1 - kept))


@kernel
def take_step(descent: Descent, rate: float, first_row: int = 0) -> None:
    """The rows before the first are left as they are."""
    if not descent.waiting:
        return
    descent.steps += 1
    # Over the root, so that the noise is the same for a short batch.
    scale = spread(1 / math.sqrt(descent.waiting))
    rate *= math.sqrt(1 - _MEMORY**descent.steps)
    for row in range(first_row, ROWS):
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
