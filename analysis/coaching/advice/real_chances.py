"""The real chance to win after a move. The fitted one can be off, so whole games measure it."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.move_race import SAMPLE_TURNS, Mapper, doubt_in, in_pieces, pilot_for
from analysis.runs.runner import Progress, no_progress
from analysis.stats.endings import Endings
from analysis.stats.estimate import SHARE, Estimate, share
from analysis.stats.pairs import Means
from simcore.limits import MAX_SAMPLES
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Candidate

_FIT_SLACK = 0.5  # the share of a difference between two moves by which the fit may miss it


class WholeGames:
    """Running sums over games played to their end, so that more games take no more memory."""

    def __init__(self, players: int) -> None:
        self.wins, self.rounds, self.endings = Means(players), Means(1), Endings()
        self.surplus = self.surplus_squares = self.doubt = 0.0  # see `FitError`

    def __len__(self) -> int:
        return self.endings.games

    def add(self, games: np.ndarray) -> None:
        seats = list(range(len(self.wins.counts)))
        self.wins.add(seats, games["wins"][:, seats])
        self.rounds.add([0], games["rounds"][:, None])
        self.endings += Endings(
            games=len(games),
            unfinished=int((~games["finished"]).sum()),
            rounds=int(games["rounds"].sum()),
            stalled=int(games["stalled"].sum()),
        )
        surplus = games["won"] - games["win_chance"]
        self.surplus += float(surplus.sum())
        self.surplus_squares += float(surplus @ surplus)
        self.doubt += float(doubt_in(games["win_chance"], games["went_on"]).sum())

    @property
    def is_endless(self) -> bool:
        return self.endings.unfinished == self.endings.games


def whole_games(
    evaluator: Evaluator[Decision],
    candidate: Candidate,
    seed: int,
    turns: float,
    most: int = MAX_SAMPLES,
    mapper: Mapper = map,
    progress: Progress = no_progress,
) -> WholeGames:
    """As many as take about so many of an expert's turns."""
    play = functools.partial(evaluator.play_games, candidate, seed=seed)
    (pilot,) = mapper(play, [range(min(pilot_for(evaluator), most))])
    cost = (SAMPLE_TURNS + pilot["turns"].mean()) * evaluator.later_turn_cost
    samples = range(len(pilot), int(min(turns / cost, most)))
    games = WholeGames(evaluator.position.players)
    for piece in itertools.chain([pilot], in_pieces(play, samples, cost, mapper)):
        games.add(piece)
        progress(len(games), len(pilot) + len(samples))
    return games


def endings_of(games: Endings, playouts: Endings) -> Endings:
    """With the stalls of the round in play, or of all rounds if those are commoner."""
    worst = max(playouts, games, key=lambda endings: endings.stalled_share)
    return replace(games, rounds=worst.rounds, stalled=worst.stalled)


def chance_from(games: WholeGames, seat: int, fitted: float) -> Estimate:
    """The interval is that of the games alone.

    The fitted chance is the steadier figure, so the value stays near it unless they contradict it.
    """
    won = games.wins.sample(seat).estimate(SHARE)
    gap = 0.0 if games.is_endless else won.value - fitted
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
    def of(cls, played: Sequence[WholeGames]) -> "FitError":
        count = sum(map(len, played))
        if not (doubt := sum(games.doubt for games in played)):
            return cls(0.0, 0.0, count)
        error = math.sqrt(max(sum(games.surplus_squares for games in played), doubt))
        return cls(sum(games.surplus for games in played) / doubt, error / doubt, count)

    def corrected(self, fitted: float, error: float, doubt: float) -> Estimate:
        chance = min(max(fitted + self.surplus * doubt, 0.0), 1.0)
        return share(chance, math.hypot(error, self.error * doubt), self.games)
