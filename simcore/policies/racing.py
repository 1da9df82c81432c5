"""The heart of `search`: race a favourite move against its challengers on the same guesses."""

import math
from typing import Annotated

from simcore.engine.dice import next_word
from simcore.engine.seat import Seat
from simcore.engine.trials import Trial
from simcore.jit import Row, Struct, call, clear, each, kernel, scratch
from simcore.policies.ranking import Ranking, pop_best

_RUNNERS = 3
_LAP = 16  # guesses between looks at who can be dropped
_DROP_ERRORS = 0.4  # a challenger this many standard errors behind is dropped
_WIN_ERRORS = 1.5  # and must end this many ahead to be played
_HANDICAP = 0.01  # in merit, for the favourite is seldom wrong


class _Race(Struct):
    moves: Annotated[Row[int], _RUNNERS]
    leads: Annotated[Row[float], _RUNNERS]  # summed over guesses, against the favourite
    squares: Annotated[Row[float], _RUNNERS]


@kernel
def _lead_beyond(race: _Race, runner: int, guesses: int, errors: float) -> float:
    lead = race.leads[runner]
    return (
        lead
        - _HANDICAP * guesses
        - errors * math.sqrt(max(race.squares[runner] - lead * lead / guesses, 0.0))
    )


@kernel
def _merit(view: Seat, trial: Trial, move: int) -> float:
    trial.move = move
    call(view.strategy.play_trial, view, trial)
    return trial.merit


@kernel
def race_moves(view: Seat, candidates: Ranking) -> int:
    """The best of the few candidates with the highest scores, the highest being the favourite."""
    race, trial, runners = scratch(_Race), scratch(Trial), min(candidates.count, _RUNNERS)
    clear(race)
    for runner in range(runners):
        race.moves[runner] = pop_best(candidates)
    trial.choice, challengers, guesses = view.choice, (1 << runners) - 2, 0
    while challengers and guesses < view.strategy.budget:
        trial.key, guesses = next_word(view.dice), guesses + 1
        favourite = _merit(view, trial, race.moves[0])
        for runner in each(challengers):
            lead = _merit(view, trial, race.moves[runner]) - favourite
            race.leads[runner] += lead
            race.squares[runner] += lead * lead
            if guesses % _LAP == 0 and _lead_beyond(race, runner, guesses, -_DROP_ERRORS) <= 0:
                challengers ^= 1 << runner
    winner, margin = 0, 0.0
    for runner in each(challengers):
        if _lead_beyond(race, runner, guesses, _WIN_ERRORS) > margin:
            winner, margin = runner, _lead_beyond(race, runner, guesses, _WIN_ERRORS)
    return race.moves[winner]
