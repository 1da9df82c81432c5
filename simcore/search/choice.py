"""`search`: races the move of `learned` against those that it scores nearly as high."""

import functools
from collections.abc import Callable
from typing import Any

from simcore.jit import kernel_for, overlay, scratch
from simcore.networks import forms
from simcore.networks.network import Activations, Candidates, best_option
from simcore.policies.learned.choice import Describe
from simcore.search.playouts import Search
from simcore.search.race import Race, add_runner, open_race, run_race

_HOPELESS = 0.25  # a gap in the scores, in spreads of a playout
_TRUST = 60  # the samples that such a gap counts for
_HEAD_START = 2.0  # of the best move, where there is no gap


@functools.cache
def search_choice(describe: Describe) -> Callable[[Any], int]:
    @kernel_for(describe)
    def search(view: Any) -> int:
        """Plays out the moves that learned finds close."""
        candidates, found, race = scratch(Candidates), scratch(Activations), scratch(Race)
        if describe(view, candidates) == 1:
            return candidates.moves[0]
        own = overlay(Search, view.own)
        forms.evaluate(own.network, candidates, found)
        best, noise = best_option(found, candidates.count), forms.noise_in(own.network, found)
        open_race(race, view.choice, candidates.moves[best])
        for option in range(candidates.count):
            gap = (found.scores[best] - found.scores[option]) / noise
            if gap < _HOPELESS:
                add_runner(race, view.choice, candidates.moves[option], _HEAD_START + _TRUST * gap)
        return run_race(view, race).move

    return search
