"""A network with two hidden layers, which gives each candidate move a score.

Its weights are rows of WIDTH: one for each feature of the position, one for each feature of an
option, one for each unit of the first layer, the two layers' biases, and the output. gated.py has
another use for the second layer.
"""

from typing import Annotated

from simcore.jit import Float32, Span, Struct, clear, each, kernel, section
from simcore.jit.lanes import (
    WIDTH,
    Lanes,
    nonzeros,
    row_of,
    set_row,
    spread,
    times_plus,
    total,
    where_positive,
)

POSITION_FEATURES, OPTION_FEATURES = 2 * WIDTH, WIDTH
OPTION_ROWS = POSITION_FEATURES
HIDDEN_ROWS = OPTION_ROWS + OPTION_FEATURES
FIRST_BIAS, SECOND_BIAS, OUTPUT, ROWS = range(HIDDEN_ROWS + WIDTH, HIDDEN_ROWS + WIDTH + 4)
IS_PLAIN = ROWS * WIDTH  # the place of a flag, in a last row that holds no weights
SIZE = IS_PLAIN + WIDTH
MAX_OPTIONS = 20


class Candidates(Struct):
    """A position and its options. Features are near 1 in size, and those at 0 cost nothing."""

    count: int
    moves: Annotated[Span[int], MAX_OPTIONS]
    position: Annotated[Span[Float32], POSITION_FEATURES]
    options: Annotated[Span[Float32], MAX_OPTIONS * OPTION_FEATURES]


class Activations(Struct):
    first: Annotated[Span[Float32], MAX_OPTIONS * WIDTH]
    second: Annotated[Span[Float32], MAX_OPTIONS * WIDTH]
    scores: Annotated[Span[float], MAX_OPTIONS]


@kernel
def clear_candidates(candidates: Candidates) -> None:
    candidates.count = 0
    clear(candidates.position)


@kernel
def alone(candidates: Candidates, move: int) -> int:
    """A single candidate, which needs no features. Gives its count."""
    candidates.count, candidates.moves[0] = 1, move
    return 1


@kernel
def features_of(candidates: Candidates, option: int) -> Span[Float32]:
    return section(candidates.options, option * OPTION_FEATURES, OPTION_FEATURES)


@kernel
def add_option(candidates: Candidates, move: int) -> Span[Float32]:
    """Its features, all zero. If the list is full, it takes the last place."""
    candidates.count = min(candidates.count + 1, MAX_OPTIONS)
    candidates.moves[candidates.count - 1] = move
    clear(features_of(candidates, candidates.count - 1))
    return features_of(candidates, candidates.count - 1)


@kernel
def layer(sums: Lanes, weights: Span[Float32], first_row: int, inputs: Span[Float32]) -> Lanes:
    for index in each(nonzeros(row_of(inputs, 0))):
        sums = times_plus(row_of(weights, first_row + index), spread(inputs[index]), sums)
    return sums


@kernel
def first_layer(weights: Span[Float32], candidates: Candidates, found: Activations) -> Lanes:
    """Gives the position's part of the sums, which all options share."""
    shared = row_of(weights, FIRST_BIAS)
    for first in range(0, POSITION_FEATURES, WIDTH):
        shared = layer(shared, weights, first, section(candidates.position, first, WIDTH))
    for option in range(candidates.count):
        sums = layer(shared, weights, OPTION_ROWS, features_of(candidates, option))
        set_row(found.first, option, where_positive(sums, sums))
    return shared


@kernel
def evaluate(weights: Span[Float32], candidates: Candidates, found: Activations) -> None:
    first_layer(weights, candidates, found)
    for option in range(candidates.count):
        units = section(found.first, option * WIDTH, WIDTH)
        sums = layer(row_of(weights, SECOND_BIAS), weights, HIDDEN_ROWS, units)
        sums = where_positive(sums, sums)
        set_row(found.second, option, sums)
        found.scores[option] = total(sums * row_of(weights, OUTPUT))


@kernel
def best_option(found: Activations, count: int) -> int:
    """Among equals, the first."""
    best = 0
    for option in range(1, count):
        best = option if found.scores[option] > found.scores[best] else best
    return best
