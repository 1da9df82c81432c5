"""Play a position's lines out on the same samples, and spend the later ones on the close lines."""

import functools
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from analysis.coaching.advice.decision import OUT, POINTS, Decision
from analysis.stats.endings import Endings
from analysis.stats.estimate import CHANGE, GAIN, Estimate
from analysis.stats.pairs import Means, Pairs
from analysis.stats.statistic import Statistic
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Line

Play = Callable[[range], np.ndarray]
Mapper = Callable[[Play, list[range]], Iterable[np.ndarray]]
PROGRESS, OWN_POINTS, HINDRANCE, RIVALS_POINTS = "progress", "points", "hindrance", "rivals' points"
SOON = (1, 3, 5)  # the turns within which being able to lay is counted

_PILOT, _SLOW = 16, 50  # samples that show what one costs; the cost of a turn from which two do
_LAPS = (2, 1, 1, 1, 1, 1, 1)  # their shares of the work
_PLAYOUT_TURNS, SAMPLE_TURNS = 4, 40  # what beginning a playout, and a sample, cost
_PIECE_TURNS, _WAVE = 200_000, 8  # for one thread; the pieces between two looks at the clock
_MOST_SAMPLES = 200_000
_DROP_ERRORS = 3.3
_NEGLIGIBLE = 0.002  # a lead, in spreads of the outcome


def in_waves(
    play: Play, samples: range, cost: float, mapper: Mapper, deadline: float
) -> Iterator[np.ndarray]:
    """The results of as many of the samples as are begun in time, in order and in small pieces."""
    most = max(int(_PIECE_TURNS / cost), 1)
    while samples and time.monotonic() < deadline:
        wave, samples = samples[: most * _WAVE], samples[most * _WAVE :]
        size = math.ceil(len(wave) / min(_WAVE, math.ceil(2 * len(wave) / most)))
        yield from mapper(play, [wave[first : first + size] for first in range(0, len(wave), size)])


def pilot_for(evaluator: Evaluator[Decision]) -> int:
    return _PILOT if evaluator.turn_cost < _SLOW else 2


def values_of(position: Decision, playouts: np.ndarray) -> np.ndarray:
    """In the position's unit, which looks no further than the round."""
    if position.unit == POINTS:
        return playouts["points"] + position.going_out_bonus * playouts["out"]
    return 1.0 * (playouts["out"] if position.unit == OUT else playouts["turns_to_lay"] >= 0)


def _aims_in(position: Decision, playouts: np.ndarray) -> dict[str, np.ndarray]:
    """What a move can be good for. More of each is better."""
    turns, sign = playouts["turns_to_complete"], position.rules.score_sign
    soon = (turns >= 0) / (2 + np.maximum(turns, 0))
    return {
        PROGRESS: playouts["out"] if position.has_laid else soon,
        OWN_POINTS: sign * playouts["points"],
        HINDRANCE: -1.0 * np.bitwise_count(playouts["laying"] & ~(1 << position.seat)),
        RIVALS_POINTS: -sign * playouts["rivals_points"],
    }


class MoveRace:
    """It keeps sums alone. A line that is dropped has had the first of the others' samples."""

    def __init__(
        self, evaluator: Evaluator[Decision], lines: list[Line], seed: int, mapper: Mapper = map
    ) -> None:
        self.evaluator, self.position, self.lines = evaluator, evaluator.position, lines
        self._seed, self._map, self._pilot = seed, mapper, pilot_for(evaluator)
        self.running, self.samples, self.for_the_win = list(range(len(lines))), 0, True
        self.wins, self.values = Pairs(len(lines)), Pairs(len(lines))  # wins by the fitted chance
        self.aims: dict[str, Pairs] = defaultdict(functools.partial(Pairs, len(lines)))
        self.figures: dict[str, Means] = defaultdict(functools.partial(Means, len(lines)))
        self._beaten_by: dict[int, int] = {}  # for each dropped line, the leader at that time
        self._turns, self._deadline = 0.0, math.inf  # of a playout; on the clock

    def playouts(self, lines: list[int], samples: range) -> np.ndarray:
        """By sample and line. The same samples always give the same."""
        return self.evaluator.play_out([self.lines[line] for line in lines], samples, self._seed)

    def _count(self, grid: np.ndarray) -> None:
        win_chances, turns = grid["win_chance"], grid["turns_to_complete"]
        self.wins.add(self.running, win_chances)
        self.values.add(self.running, values_of(self.position, grid))
        figures = {name: grid[name] for name in ("points", "out", "stalled", "ends_game")}
        figures |= {f"lay_in_{n}": (turns >= 0) & (turns <= n) for n in SOON}
        figures["doubt"] = doubt_in(win_chances, ~grid["ends_game"])
        for name, values in figures.items():
            self.figures[name].add(self.running, values)
        for name, values in _aims_in(self.position, grid).items():
            self.aims[name].add(self.running, 1.0 * values)
        self.samples, self._turns = self.samples + len(grid), self._turns or grid["turns"].mean()

    @property
    def is_decided(self) -> bool:
        """Whether every playout of every line has won the game, or every one has lost it."""
        return set(map(self.wins.mean, range(len(self.lines)))) in ({0}, {1})

    @property
    def outcomes(self) -> Pairs:
        """What the race is run for."""
        return self.wins if self.for_the_win else self.values

    def sample_cost(self, lines: int) -> float:
        """In an expert's turns."""
        turns = SAMPLE_TURNS + lines * (self._turns + _PLAYOUT_TURNS)
        return turns * self.evaluator.turn_cost

    def run_to(self, samples: int) -> None:
        play = functools.partial(self.playouts, self.running)
        if not self.samples:
            self._count(*self._map(play, [range(min(samples, self._pilot))]))
        further, cost = range(self.samples, samples), self.sample_cost(len(self.running))
        for grid in in_waves(play, further, cost, self._map, self._deadline):
            self._count(grid)

    def spend(self, turns: float) -> None:
        """Play about so many of an expert's turns, on all the lines that are running."""
        self.run_to(self._pilot)
        more = int(turns / self.sample_cost(len(self.running)))
        self.run_to(min(self.samples + more, _MOST_SAMPLES))

    def race(self, turns: float, seconds: float = math.inf) -> None:
        """As `spend`, but lines drop out on the way, and it ends when one is left."""
        self.run_to(self._pilot)
        self._deadline = time.monotonic() + seconds
        for lap in _LAPS:
            self.spend(turns * lap / sum(_LAPS))
            self.settle_goal()
            self._drop_stragglers()
            if len(self.running) == 1:
                return

    def settle_goal(self) -> None:
        self.for_the_win = self.for_the_win and not self.is_decided

    @property
    def leader(self) -> int:
        return max(self.running, key=self.outcomes.mean)

    def _drop_stragglers(self) -> None:
        leader = self.leader
        negligible = _NEGLIGIBLE * self.outcomes.spread(leader)
        leads = {line: self.outcomes.lead(line, leader) for line in self.running}
        for line, lead in leads.items():
            if line != leader and lead.value + _DROP_ERRORS * lead.error <= negligible:
                self._beaten_by[line] = leader
        self.running = [line for line in self.running if line not in self._beaten_by]

    def difference(self, figures: Pairs, line: int, other: int) -> Statistic:
        """A dropped line is compared with the line that beat it, and that one with the other.

        Compared directly, it could seem to beat the final leader on the few samples that it had.
        """
        if figures.counts[line] > figures.counts[other]:
            return self.difference(figures, other, line) * -1
        if figures.counts[line] == figures.counts[other] or self._beaten_by[line] == other:
            return figures.lead(line, other)
        winner = self._beaten_by[line]
        return figures.lead(line, winner).plus_independent(self.difference(figures, winner, other))

    def lead(self, line: int, other: int, among: int = 1) -> Estimate:
        """In what the race is run for. With `among`, so many intervals hold together."""
        if self.for_the_win:
            return self.gain(line, other, among)
        return self.difference(self.values, line, other).estimate(CHANGE, among)

    def gain(self, line: int, other: int, among: int = 1) -> Estimate:
        """In the fitted chance to win."""
        if line == other:
            return Estimate.exact(0.0, GAIN)
        return self.difference(self.wins, line, other).estimate(GAIN, among)

    def endings(self, line: int) -> Endings:
        rounds = int(self.wins.counts[line])
        return Endings(rounds=rounds, stalled=round(rounds * self.figures["stalled"].mean(line)))


def doubt_in(win_chances: np.ndarray, goes_on: np.ndarray) -> np.ndarray:
    """The variance of a game's result, by the fitted chance. A game that is over has none."""
    return win_chances * (1 - win_chances) * goes_on
