"""The network and its gradient, against plain NumPy."""

import os
import platform
import subprocess
import sys

import numpy as np
import pytest

from simcore.jit import kernel
from simcore.jit.lanes import WIDTH
from simcore.networks import gated
from simcore.networks.descent import Descent, add_gradient, take_step
from simcore.networks.network import (
    FIRST_BIAS,
    HIDDEN_ROWS,
    OPTION_ROWS,
    OUTPUT,
    SECOND_BIAS,
    SIZE,
    Activations,
    Candidates,
    evaluate,
)

pytestmark = pytest.mark.kernels


def plain_scores(weights, candidates):
    rows = np.asarray(weights, float).reshape(-1, WIDTH)
    options = candidates.options.reshape(-1, WIDTH)[: candidates.count]
    first = candidates.position @ rows[:OPTION_ROWS] + options @ rows[OPTION_ROWS:HIDDEN_ROWS]
    second = (first + rows[FIRST_BIAS]).clip(0) @ rows[HIDDEN_ROWS:FIRST_BIAS] + rows[SECOND_BIAS]
    return second.clip(0) @ rows[OUTPUT]


@kernel
def scores_and_gradient(descent, candidates, found, errors):
    evaluate(descent.weights, candidates, found)
    add_gradient(descent, candidates, found, errors.scores)


def test_scores_gradient_and_step():
    rng, descent, candidates, found = (
        np.random.default_rng(1),
        Descent(),
        Candidates(count=3),
        Activations(),
    )
    descent.weights, errors = rng.normal(0, 0.2, SIZE), np.array([0.5, -2.0, 1.0])
    for features in (candidates.position, candidates.options):
        features[:] = rng.normal(size=len(features)) * (rng.random(len(features)) < 0.6)
    scores_and_gradient(descent, candidates, found, Activations(scores=errors))
    weights, gradient = descent.weights.astype(float), descent.gradient.copy()
    assert found.scores[:3] == pytest.approx(plain_scores(weights, candidates), abs=1e-4)
    for place in [*rng.integers(len(weights), size=300), *range(FIRST_BIAS * WIDTH, len(weights))]:
        nudge = 1e-6 * (np.arange(len(weights)) == place)
        rise = plain_scores(weights + nudge, candidates) - plain_scores(weights - nudge, candidates)
        assert gradient[place] == pytest.approx(errors @ rise / 2e-6, abs=1e-3)
    take_step(descent, 1e-3)
    steep = np.abs(gradient) > 1e-3
    assert steep.sum() > 1000 and not descent.gradient.any()
    assert (np.sign(weights - descent.weights) == np.sign(gradient))[steep].all()


def gated_scores(weights, candidates):
    rows = np.asarray(weights, float).reshape(-1, WIDTH)
    shared = candidates.position @ rows[:OPTION_ROWS] + rows[FIRST_BIAS]
    options = (
        candidates.options.reshape(-1, WIDTH)[: candidates.count] @ rows[OPTION_ROWS:HIDDEN_ROWS]
    )
    gates = shared.clip(0) @ rows[HIDDEN_ROWS:FIRST_BIAS] + rows[SECOND_BIAS]
    return (shared + options).clip(0) @ gates / 5


@kernel
def gated_scores_and_gradient(descent, candidates, found, errors):
    gated.evaluate(descent.weights, candidates, found)
    gated.add_gradient(descent, candidates, found, errors.scores)
    return gated.noise_in(descent.weights, found)


def test_the_gated_form():
    rng, descent, candidates, found = (
        np.random.default_rng(1),
        Descent(),
        Candidates(count=3),
        Activations(),
    )
    descent.weights, errors = rng.normal(0, 0.1, SIZE), np.array([0.5, -2.0, 1.0])
    for features in (candidates.position, candidates.options):
        features[:] = rng.normal(size=len(features)) * (rng.random(len(features)) < 0.6)
    noise = gated_scores_and_gradient(descent, candidates, found, Activations(scores=errors))
    weights, gradient = descent.weights.astype(float), descent.gradient.copy()
    assert found.scores[:3] == pytest.approx(gated_scores(weights, candidates), abs=1e-4)
    for place in [
        *rng.integers(OUTPUT * WIDTH, size=300),
        *range(FIRST_BIAS * WIDTH, OUTPUT * WIDTH),
    ]:
        nudge = 1e-6 * (np.arange(len(weights)) == place)
        rise = gated_scores(weights + nudge, candidates) - gated_scores(weights - nudge, candidates)
        assert gradient[place] == pytest.approx(errors @ rise / 2e-6 / noise, abs=1e-3)
    descent.gradient = gradient = rng.normal(size=SIZE)
    gated.take_step(descent, 1e-3)
    step = (weights - descent.weights).reshape(-1, WIDTH)[:OPTION_ROWS] / 3e-3
    left, _, right = np.linalg.svd(gradient.reshape(-1, WIDTH)[:OPTION_ROWS], full_matrices=False)
    assert left.T @ step @ right.T == pytest.approx(np.eye(WIDTH), abs=0.35)


@pytest.mark.thorough
@pytest.mark.skipif(platform.machine() != "x86_64", reason="it names an x86 processor")
def test_learned_plays_the_same_games_without_fused_multiply_add():
    code = "import analysis; print(analysis.simulate(30, policy='learned', seed=1).turns)"
    older = {"NUMBA_CPU_NAME": "sandybridge", "NUMBA_CPU_FEATURES": ""}
    turns = [
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
        for settings in ({}, older)
    ]
    assert turns[0] == turns[1]
