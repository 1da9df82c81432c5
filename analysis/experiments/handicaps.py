"""Find the head starts that give the players of a mixed table the most even chances."""

import functools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from analysis.experiments.experiment import Experiment
from analysis.experiments.measures import table_sums
from analysis.stats.statistic import Statistic
from simcore.engine.log import whole_win
from simcore.rules.model import Rules

Starts = tuple[int, ...]
_ROUGH = 1 / 8  # of the games, for the way up


def with_head_starts(rules: Rules, starts: Starts) -> Rules:
    return replace(rules, head_starts=starts if max(starts) > 1 else ())


def steps_from(starts: Starts, last: int) -> Iterator[Starts]:
    """One player begins a phase later or earlier. Somebody always plays the whole game."""
    for player, phase in enumerate(starts):
        for moved in (phase - 1, phase + 1):
            stepped = (*starts[:player], moved, *starts[player + 1 :])
            if min(stepped) == 1 and moved <= last:
                yield stepped


def win_shares(experiment: Experiment) -> Statistic:
    sums = table_sums(experiment)
    return sums["player_wins"] / sums["games"][None] / whole_win(experiment.players)


def evened(experiment: Experiment) -> Rules:
    """Whoever wins least goes up a phase, again and again; then single steps mend the best."""
    rules, last = experiment.rules, len(experiment.rules.phases)

    @functools.cache
    def shares(starts: Starts, games: float = 1) -> np.ndarray:
        tried = experiment.on_the_side(with_head_starts(rules, starts), experiment.games)
        return win_shares(tried.scaled(games)).values[0]

    def unevenness(starts: Starts) -> float:
        return float(shares(starts, _ROUGH).var())

    # All the way up, for a weak player may gain nothing from the first steps, or even lose by them.
    way: list[Starts] = [(1,) * experiment.players]
    while ups := [step for step in steps_from(way[-1], last) if sum(step) > sum(way[-1])]:
        way.append(min(ups, key=lambda up: shares(way[-1], _ROUGH) @ np.subtract(up, way[-1])))
    best, tried = min(way, key=unevenness), None
    while best != tried:
        tried = best
        near = sorted(steps_from(best, last), key=unevenness)
        best = min([best, *near[:3]], key=lambda starts: shares(starts).var())
    return with_head_starts(rules, best)
