"""The price of one decision, in the chance to win."""

from dataclasses import dataclass

import numpy as np

from analysis.coaching.move_race import MoveRace, mean_and_error, paired
from analysis.stats.estimate import Estimate
from simcore.play.game import Game, position_in

_PICKING, _PRICING, _ALONE = 0.6, 0.4, 0.05  # shares of the work
_DOUBT = 1.0  # the standard errors by which another move must lead, to be called better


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

    def price(self, turns: float, seeds: tuple[int, int], stop: np.ndarray) -> Price:
        position = position_in(self.game)
        lines = {line.text: line for line in position.single_moves()}
        race, made = (
            MoveRace(position, list(lines.values()), seeds[0]),
            list(lines).index(self.move),
        )
        race.race(turns * _PICKING)
        lead, error = mean_and_error(paired(race.wins(race.leader), race.wins(made)))
        best = race.lines[race.leader].text if lead > _DOUBT * error else self.move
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
