"""The real chance to win after a move. The fitted one can be off, so whole games measure it."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np

from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.move_race import SAMPLE_TURNS, Mapper, doubt_in, in_pieces, pilot_for
from analysis.stats.endings import Endings
from analysis.stats.estimate import SHARE, Estimate, share
from analysis.stats.statistic import Statistic
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Candidate

_MOST_GAMES = 50_000
_FIT_SLACK = 0.5  # the share of a difference between two moves by which the fit may miss it


def whole_games(
    evaluator: Evaluator[Decision],
    candidate: Candidate,
    seed: int,
    turns: float,
    most: int = _MOST_GAMES,
    mapper: Mapper = map,
) -> np.ndarray:
    """As many as take about so many of an expert's turns."""
    play, most = (
        functools.partial(evaluator.play_games, candidate, seed=seed),
        min(most, _MOST_GAMES),
    )
    (pilot,) = mapper(play, [range(min(pilot_for(evaluator), most))])
    cost = (SAMPLE_TURNS + pilot["turns"].mean()) * evaluator.later_turn_cost
    samples = range(len(pilot), int(min(turns / cost, most)))
    pieces = in_pieces(play, samples, cost, mapper)
    return np.concatenate([pilot, *pieces], dtype=pilot.dtype)


def endings_of(games: np.ndarray, playouts: Endings) -> Endings:
    """With the stalls of the round in play, or of all rounds if those are commoner."""
    later = Endings(rounds=int(games["rounds"].sum()), stalled=int(games["stalled"].sum()))
    worst = max(playouts, later, key=lambda endings: endings.stalled_share)
    return replace(worst, games=len(games), unfinished=int((~games["finished"]).sum()))


def chance_from(games: np.ndarray, fitted: float) -> Estimate:
    """The interval is that of the games alone.

    The fitted chance is the steadier figure, so the value stays near it unless they contradict it.
    """
    won = Statistic.of_mean(games["won"]).estimate(SHARE)
    gap = won.value - fitted if games["finished"].any() else 0.0
    value = won.value - gap * won.margin**2 / (gap**2 + won.margin**2) if gap else won.value
    return replace(won, value=min(max(value, won.low), won.high))


def beside(best: Estimate, gain: Estimate, goes_on: float) -> Estimate:
    """Another move's chance. `goes_on` is how often the fit had a part in the difference."""
    slack = _FIT_SLACK * goes_on * gain.value
    value = min(max(best.value + gain.value, 0.0), 1.0)
    below, above = (
        math.hypot(end - best.value, gain.margin, slack) for end in (best.low, best.high)
    )
    return Estimate(value, max(value - below, 0.0), min(value + above, 1.0), SHARE)


@dataclass(frozen=True)
class FitError:
    """How much more was won than the fit foretold, in whole games from positions that are alike.

    It is for each unit of `doubt_in`, for the fit cannot be wrong about a game that is over.
    """

    surplus: float
    error: float
    games: int

    @classmethod
    def of(cls, games: np.ndarray) -> "FitError":
        surplus = games["won"] - games["win_chance"]
        if not (doubt := float(doubt_in(games["win_chance"], games["went_on"]).sum())):
            return cls(0.0, 0.0, len(games))
        error = math.sqrt(max(surplus @ surplus, doubt))
        return cls(float(surplus.sum()) / doubt, error / doubt, len(games))

    def corrected(self, fitted: float, error: float, doubt: float) -> Estimate:
        chance = min(max(fitted + self.surplus * doubt, 0.0), 1.0)
        return share(chance, math.hypot(error, self.error * doubt), self.games)
