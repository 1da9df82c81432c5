"""The heart of `search`: race a favourite move against its challengers on the same samples.

A challenger's lead is believed as if the race had begun with samples that went slightly to the
favourite. All is in units of that lead's own spread, so one rule fits every game and every stake.
"""

import math
from typing import Annotated

from simcore.engine.streams import next_word
from simcore.engine.view import BaseView
from simcore.jit import Span, Struct, call, clear, kernel, overlay, scratch, section
from simcore.search.playouts import Determinization, Playout, Search

_MOST_RUNNERS = 12
_LAP = 32  # samples between looks at who can be dropped
_PRIOR_SAMPLES = 150
_DROP_ERRORS = 1.0  # a challenger this many standard errors behind the leader is dropped
_WIN_ERRORS = 2.0  # the last one has won when it is this many ahead


class _Lead(Struct):
    """A challenger's chance to win less the favourite's, summed over the samples."""

    total: float
    squares: float
    head_start: float  # what the favourite won over the prior samples, in spreads


class Race(Struct):
    runners: int  # the first is the favourite
    samples: int
    playouts: Annotated[Span[Playout], _MOST_RUNNERS]
    leads: Annotated[Span[_Lead], _MOST_RUNNERS]


@kernel
def add_runner(race: Race, choice: int, move: int, head_start: float) -> None:
    """Enter a move, unless it is entered already or the field is full."""
    for runner in range(race.runners):
        if race.playouts[runner].choice == choice and race.playouts[runner].move == move:
            return
    if race.runners < _MOST_RUNNERS:
        playout, lead = race.playouts[race.runners], race.leads[race.runners]
        clear(playout)
        playout.choice, playout.move, lead.total, lead.squares = choice, move, 0.0, 0.0
        race.runners, lead.head_start = race.runners + 1, head_start


@kernel
def open_race(race: Race, choice: int, favourite: int) -> None:
    race.runners = race.samples = 0
    add_runner(race, choice, favourite, 0.0)


@kernel
def _belief(race: Race, runner: int) -> tuple[float, float]:
    """A runner's likely lead over the favourite, and its standard error."""
    lead, weight = race.leads[runner], race.samples + _PRIOR_SAMPLES
    spread = math.sqrt(lead.squares / race.samples)
    return (lead.total - lead.head_start * spread) / weight, spread / math.sqrt(weight)


@kernel
def _leader(race: Race) -> int:
    leader = 0
    for runner in range(1, race.runners):
        if _belief(race, runner)[0] > _belief(race, leader)[0]:
            leader = runner
    return leader


@kernel
def _run_lap(view: BaseView, race: Race, search: Search) -> None:
    sample = scratch(Determinization)
    sample.playouts = section(race.playouts, 0, race.runners)
    sample.lookahead, sample.uses_truth = search.lookahead, False
    for _ in range(min(_LAP, search.budget - race.samples)):
        sample.key = next_word(view.stream)
        call(sample.lookahead.play_out_moves, view, sample)
        race.samples += 1
        for runner in range(1, race.runners):
            ahead = race.playouts[runner].win_chance - race.playouts[0].win_chance
            race.leads[runner].total += ahead
            race.leads[runner].squares += ahead * ahead


@kernel
def _drop_stragglers(race: Race) -> None:
    best = _belief(race, _leader(race))[0]
    for runner in range(race.runners - 1, 0, -1):
        lead, error = _belief(race, runner)
        if lead + _DROP_ERRORS * error <= best:
            race.runners -= 1
            race.playouts[runner] = race.playouts[race.runners]
            race.leads[runner] = race.leads[race.runners]


@kernel
def run_race(view: BaseView, race: Race) -> Playout:
    """The winner."""
    search = overlay(Search, view.own)
    while race.runners > 1 and race.samples < search.budget:
        _run_lap(view, race, search)
        _drop_stragglers(race)
        lead, error = _belief(race, race.runners - 1)
        if race.runners == 2 and lead >= _WIN_ERRORS * error:
            break
    return race.playouts[_leader(race)]
