"""The network of `learned`, in which the position says what each unit of an option is worth.

The second layer reads the position alone, and so is worked out once. It gives the *gates* by which
the first layer's units are summed into a score. Moves mostly differ by a feature times its worth
in the position, which this learns from half the examples that the plain form needs. The output row
foretells how noisy the playouts will be.
"""

import math
from typing import Annotated

from simcore.jit import Float32, Span, Struct, clear, kernel, scratch, section
from simcore.jit.lanes import WIDTH, row_of, set_row, spread, times_plus, total, where_positive
from simcore.networks.descent import (
    Descent,
    add_to,
    backpropagate,
    backpropagate_position,
    through_second_layer,
)
from simcore.networks.descent import take_step as take_adams_step
from simcore.networks.network import (
    FIRST_BIAS,
    HIDDEN_ROWS,
    OPTION_ROWS,
    OUTPUT,
    POSITION_FEATURES,
    SECOND_BIAS,
    Activations,
    Candidates,
    features_of,
    first_layer,
    layer,
)

_UNITS, _GATES = range(2)  # of the position, as rows of the second activations
_GATE_SCALE = 0.2  # so that one rate suits both layers
_LEAST_VARIANCE, _MOST_SURPRISE = 0.05, 20.0
_MOMENTUM, _STRIDE = 0.9, 3.0  # of the matrices, whose rate is so many times Adam's
_QUINTIC = (3.4445, -4.775, 2.0315)  # Jordan's, which in five turns takes singular values near 1


class _Square(Struct):
    of: Annotated[Span[Float32], WIDTH * WIDTH]


class _Matrix(Struct):
    of: Annotated[Span[Float32], POSITION_FEATURES * WIDTH]


@kernel
def evaluate(weights: Span[Float32], candidates: Candidates, found: Activations) -> None:
    shared = first_layer(weights, candidates, found)
    set_row(found.second, _UNITS, where_positive(shared, shared))
    gates = layer(row_of(weights, SECOND_BIAS), weights, HIDDEN_ROWS, found.second)
    gates = gates * spread(_GATE_SCALE)
    set_row(found.second, _GATES, gates)
    for option in range(candidates.count):
        found.scores[option] = total(gates * row_of(found.first, option))


@kernel
def _variance(weights: Span[Float32], found: Activations) -> float:
    logarithm = total(row_of(found.second, _UNITS) * row_of(weights, OUTPUT))
    return math.exp(min(max(logarithm, -10.0), 10.0))


@kernel
def noise_in(weights: Span[Float32], found: Activations) -> float:
    """The spread of the playouts of some evaluated candidates."""
    return math.sqrt(_variance(weights, found) + _LEAST_VARIANCE)


@kernel
def add_gradient(
    descent: Descent, candidates: Candidates, found: Activations, errors: Span[float]
) -> None:
    """Of least squares, in which an example counts for less the noisier its like are."""
    weight, squares = 1 / noise_in(descent.weights, found), 0.0
    shared, in_gates = spread(0), spread(0)
    for option in range(candidates.count):
        error, units = spread(weight * errors[option]), row_of(found.first, option)
        first = where_positive(units, error * row_of(found.second, _GATES))
        backpropagate(descent.gradient, OPTION_ROWS, features_of(candidates, option), first)
        shared, in_gates = shared + first, times_plus(error, units, in_gates)
        squares += errors[option] ** 2 / (candidates.count - 1)
    surprise = min(squares / _variance(descent.weights, found), _MOST_SURPRISE)
    add_to(descent.gradient, OUTPUT, spread(1 - surprise) * row_of(found.second, _UNITS))
    through_gates = through_second_layer(descent, found.second, in_gates * spread(_GATE_SCALE))
    backpropagate_position(descent, candidates, shared + through_gates)


@kernel
def _orthogonalise(matrix: Span[Float32], rows: int) -> None:
    """By Newton and Schulz's iteration, for a matrix of norm 1."""
    gram, factor = scratch(_Square), scratch(_Square)
    for _ in range(5):
        clear(gram)
        for row in range(rows):
            backpropagate(gram.of, 0, section(matrix, row * WIDTH, WIDTH), row_of(matrix, row))
        for row in range(WIDTH):
            square = layer(spread(0), gram.of, 0, section(gram.of, row * WIDTH, WIDTH))
            linear = spread(_QUINTIC[1]) * row_of(gram.of, row)
            set_row(factor.of, row, times_plus(square, spread(_QUINTIC[2]), linear))
        for row in range(rows):
            scaled = spread(_QUINTIC[0]) * row_of(matrix, row)
            set_row(matrix, row, layer(scaled, factor.of, 0, section(matrix, row * WIDTH, WIDTH)))


@kernel
def _step_matrix(descent: Descent, first: int, rows: int, rate: float) -> None:
    """Muon: as far along each direction of the mean gradient, however faint it is."""
    step, squares = scratch(_Matrix), 0.0
    for row in range(first, first + rows):
        slope = row_of(descent.gradient, row)
        mean = times_plus(row_of(descent.mean, row), spread(_MOMENTUM), slope)
        mean = where_positive(mean * mean - spread(1e-20), mean)  # a subnormal number is slow
        set_row(descent.mean, row, mean)
        squares += total(mean * mean)
    scale = spread(1 / (math.sqrt(squares) + 1e-9))
    for row in range(rows):
        set_row(step.of, row, row_of(descent.mean, first + row) * scale)
    _orthogonalise(step.of, rows)
    for row in range(rows):
        add_to(descent.weights, first + row, spread(-rate) * row_of(step.of, row))


@kernel
def take_step(descent: Descent, rate: float) -> None:
    _step_matrix(descent, 0, OPTION_ROWS, _STRIDE * rate)
    for first in range(OPTION_ROWS, FIRST_BIAS, WIDTH):
        _step_matrix(descent, first, WIDTH, _STRIDE * rate)
    take_adams_step(descent, rate, FIRST_BIAS)
