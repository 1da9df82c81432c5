"""Play on from scoreboards that differ in one thing, to find what that thing is worth."""

from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.experiment import Experiment
from analysis.experiments.standings import Standings
from analysis.stats.statistic import Statistic, count
from analysis.stats.sums import Sums
from simcore.engine.log import whole_win
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.simulation.simulator import Job, Played

_MOST_STAGES = 10


@dataclass(frozen=True)
class Stage:
    """How everybody stands, in a game that is level."""

    name: str
    number: int
    phase: int = 0  # from 1, where there are any
    round: int = 0
    score: int = 0


def stages_of(experiment: Experiment) -> list[Stage]:
    rules = experiment.rules
    if rules.is_race:
        last = min(len(rules.phases), rules.round_limit or len(rules.phases))
        stages = [Stage("phase", n, phase=n) for n in range(1, last + 1)]
    elif rules.rounds:
        phases = len(rules.phases)
        stages = [
            Stage("round", n + 1, n % phases + 1 if phases else 0, n) for n in range(rules.rounds)
        ]
    elif rules.target > 1:
        stages = [Stage("score", n, score=n) for n in range(rules.target - 1)]
    else:
        raise InputError("In a game to 1 point nobody leads before they win. Raise game.target.")
    places = np.linspace(0, len(stages) - 1, _MOST_STAGES).round().astype(int)
    return [stages[place] for place in np.unique(places)]


def _count_points(job: Job, played: Played) -> Sums:
    standings = Standings(job, played)
    by_laid = count(np.tile(standings.deal, job.players), (standings["laid"].ravel(), 2))
    return {"rounds": by_laid(), "points": by_laid(standings["points"].ravel())}


def usual_points(experiment: Experiment) -> int:
    """What it changes in a round's points, whether a player makes their goal or not."""
    sums = experiment.play(_count_points, experiment.games / 10)
    failing, laying = np.nan_to_num((sums["points"] / sums["rounds"]).values[0])
    limit = experiment.rules.score_limit or np.inf
    return int(np.clip(round(abs(failing - laying)), 1, max(limit - 1, 1)))


def _count_first_seat(job: Job, played: Played) -> Sums:
    by_game = count(played.games["deal"])
    return {"games": by_game(), "wins": by_game(played.players["win"][:: job.players])}


def chance_from(
    experiment: Experiment, stage: Stage, phases: int = 0, points: int = 0
) -> Statistic:
    """That of one player, who has so many more phases and points than the level rest.

    Each seat starts in turn, on the same deals.
    """
    rest, lowest = experiment.players - 1, stage.score - min(points, 0)
    board = Scoreboard(
        scores=(lowest + points, *[lowest] * rest),
        phases=(stage.phase + phases, *[stage.phase] * rest) if stage.phase else (),
        round=stage.round,
    )
    deals = experiment.games / experiment.players
    each = [
        experiment.play(_count_first_seat, deals, record="games", start=replace(board, starter=n))
        for n in range(experiment.players)
    ]
    wins, games = (sum((s[key] for s in each[1:]), each[0][key]) for key in ("wins", "games"))
    return wins / games / whole_win(experiment.players)
