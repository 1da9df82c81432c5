"""The price of one decision, in the chance to win."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from analysis.coaching.move_race import MoveRace, mean_and_error, paired
from analysis.runs.runner import Runner
from analysis.runs.settings import fresh_seeds
from analysis.stats.estimate import Estimate
from simcore.play.game import Game, position_in

_PICKING, _PRICING, _ALONE = 0.6, 0.4, 0.05  # shares of the work
_USUAL_TURNS, _MOST_A_DECISION = 60_000_000, 2_000_000  # in all; on average
_GLANCE = 32
_LEAD = 1.0  # the standard errors by which another move must lead, to be called better


@dataclass(frozen=True)
class Price:
    best: str
    win: Estimate  # after the move that was made
    loss: Estimate  # against the best
    skill: tuple[float, float]  # the gain over expert's move, and its standard error
    error: float  # of the loss


@dataclass(frozen=True)
class Decision:
    """The best move is picked on some guesses and priced on others, so that luck is no loss."""

    game: Game
    move: str
    usual: str  # expert's

    def doubt(self, seed: int, stop: np.ndarray) -> float:
        """How much a playout's difference between its moves varies. It is worth work to match."""
        position = position_in(self.game)
        race = MoveRace(position, position.single_moves(), seed)
        race.run_to(_GLANCE)
        return float(np.std([race.wins(line) for line in race.running], axis=0).mean())

    def price(self, turns: float, seeds: tuple[int, int], stop: np.ndarray) -> Price:
        position = position_in(self.game)
        lines = {line.text: line for line in position.single_moves()}
        race, made = (
            MoveRace(position, list(lines.values()), seeds[0]),
            list(lines).index(self.move),
        )
        race.race(turns * _PICKING)
        lead, error = mean_and_error(paired(race.wins(race.leader), race.wins(made)))
        best = race.lines[race.leader].text if lead > _LEAD * error else self.move
        priced = list(dict.fromkeys([self.move, best, self.usual]))
        fresh = MoveRace(position, [lines[text] for text in priced], seeds[1])
        fresh.spend(turns * (_PRICING if priced[1:] else _ALONE))
        own, better, usual = (
            fresh.wins(priced.index(text)) for text in (self.move, best, self.usual)
        )
        loss = fresh.gain(priced.index(best), 0)
        return Price(
            best, fresh.win(0), loss, mean_and_error(own - usual), mean_and_error(better - own)[1]
        )


def prices_of(decisions: list[Decision], effort: float, seed: int, runner: Runner) -> list[Price]:
    """Half of the work is shared out evenly, and half goes where the doubt is."""
    seeds = iter(fresh_seeds(seed, 3 * len(decisions)))
    doubts = np.array(runner.results([partial(each.doubt, next(seeds)) for each in decisions]))
    shares = (1 + doubts / (doubts.mean() or 1)) / 2
    turns = shares * effort * min(_USUAL_TURNS / len(decisions), _MOST_A_DECISION)
    works = [
        partial(each.price, own, (next(seeds), next(seeds)))
        for each, own in zip(decisions, turns.tolist(), strict=True)
    ]
    return runner.results(works, counted=True)
