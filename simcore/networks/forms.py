"""A network is gated or, if its weights are of format 1, plain. Only this file asks which."""

from simcore.jit import Float32, Span, kernel
from simcore.networks import descent as plain_descent
from simcore.networks import gated, network
from simcore.networks.descent import Descent
from simcore.networks.network import IS_PLAIN, Activations, Candidates


@kernel
def evaluate(weights: Span[Float32], candidates: Candidates, found: Activations) -> None:
    if weights[IS_PLAIN]:
        network.evaluate(weights, candidates, found)
    else:
        gated.evaluate(weights, candidates, found)


@kernel
def noise_in(weights: Span[Float32], found: Activations) -> float:
    """The spread that the playouts of the scored moves will have, in the units of the scores."""
    return 1.0 if weights[IS_PLAIN] else gated.noise_in(weights, found)


@kernel
def add_gradient(
    descent: Descent, candidates: Candidates, found: Activations, errors: Span[float]
) -> None:
    if descent.weights[IS_PLAIN]:
        plain_descent.add_gradient(descent, candidates, found, errors)
    else:
        gated.add_gradient(descent, candidates, found, errors)


@kernel
def take_step(descent: Descent, rate: float) -> None:
    if descent.weights[IS_PLAIN]:
        plain_descent.take_step(descent, rate)
    else:
        gated.take_step(descent, rate)
