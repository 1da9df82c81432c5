"""Play a position's lines out on the same guesses, and spend the later ones on the close lines."""

import functools
import math
import time
from collections.abc import Callable, Iterable

import numpy as np

from analysis.stats.estimate import GAIN, Estimate
from analysis.stats.intervals import ALPHA, around, gain, share, t_quantile
from simcore.play.advice import OUT, POINTS, Line, Position

Mapper = Callable[[Callable[[range], np.ndarray], list[range]], Iterable[np.ndarray]]

_PILOT = 16  # guesses that show what one costs
_LAPS = (2, 1, 1, 1, 1, 1, 1)  # their shares of the work
_PLAYOUT_TURNS, _GUESS_TURNS = 4, 40  # what beginning a playout, and a guess, cost
_PIECE_TURNS, _WAVE = 200_000, 8  # for one thread; the pieces between two looks at the clock
_MOST_SAMPLES = 200_000
_DROP_ERRORS = 3.3
_NEGLIGIBLE = 0.002  # a lead, in spreads of the outcome


class MoveRace:
    """A line that is dropped has played out the first of the guesses that the others have."""

    def __init__(
        self, position: Position, lines: list[Line], seed: int, mapper: Mapper = map
    ) -> None:
        self.position, self.lines, self._seed, self._map = position, lines, seed, mapper
        self.running, self.samples, self.for_the_win = list(range(len(lines))), 0, True
        self._laps: list[list[np.ndarray]] = [[] for _ in lines]
        self._turns, self._deadline = 0.0, math.inf  # of a playout; on the clock

    def playouts(self, line: int) -> np.ndarray:
        if len(self._laps[line]) > 1:
            self._laps[line] = [np.concatenate(self._laps[line])]
        return self._laps[line][0]

    def wins(self, line: int) -> np.ndarray:
        return self.playouts(line)["merit"]

    def values(self, line: int) -> np.ndarray:
        """In the position's unit, which looks no further than the round."""
        position, playouts = self.position, self.playouts(line)
        if position.unit == POINTS:
            return playouts["points"] + position.going_out_bonus * playouts["out"]
        return 1.0 * (playouts["out"] if position.unit == OUT else playouts["turns_to_lay"] >= 0)

    @property
    def is_decided(self) -> bool:
        """Whether every playout of every line has won the game, or every one has lost it."""
        return any(
            all((self.wins(n) == end).all() for n in range(len(self.lines))) for end in (0, 1)
        )

    def _outcomes(self, line: int) -> np.ndarray:
        return self.wins(line) if self.for_the_win else self.values(line)

    @property
    def _guess_cost(self) -> float:
        turns = _GUESS_TURNS + len(self.running) * (self._turns + _PLAYOUT_TURNS)
        return turns * self.position.family.expert_cost

    def _run(self, pieces: list[range]) -> None:
        lines = [self.lines[line] for line in self.running]
        play_out = functools.partial(self.position.play_out, lines, seed=self._seed)
        for grid in self._map(play_out, pieces):
            self._turns = self._turns or grid["turns"].mean()
            for line, playouts in zip(self.running, grid.T, strict=True):
                self._laps[line].append(playouts)
        self.samples = pieces[-1].stop

    def run_to(self, samples: int) -> None:
        if not self.samples:
            self._run([range(min(samples, _PILOT))])
        while self.samples < samples and time.monotonic() < self._deadline:
            size = max(int(_PIECE_TURNS / self._guess_cost), 1)
            wave = range(self.samples, samples)[: size * _WAVE]
            size = math.ceil(len(wave) / min(_WAVE, math.ceil(2 * len(wave) / size)))
            self._run([wave[first : first + size] for first in range(0, len(wave), size)])

    def spend(self, turns: float) -> None:
        """Play about so many of an expert's turns, on all the lines that are running."""
        self.run_to(_PILOT)
        self.run_to(min(self.samples + int(turns / self._guess_cost), _MOST_SAMPLES))

    def race(self, turns: float, seconds: float = math.inf) -> None:
        """As `spend`, but lines drop out on the way, and it ends when one is left."""
        self.run_to(_PILOT)  # compiling is not to count against the time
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
        return max(self.running, key=lambda line: self._outcomes(line).mean())

    def _drop_stragglers(self) -> None:
        leader = self.leader
        negligible = _NEGLIGIBLE * self._outcomes(leader).std()
        leads = {line: mean_and_error(self.leads(line, leader)) for line in self.running}
        self.running = [
            line
            for line, (lead, error) in leads.items()
            if line == leader or lead + _DROP_ERRORS * error > negligible
        ]

    def leads(self, line: int, other: int) -> np.ndarray:
        return paired(self._outcomes(line), self._outcomes(other))

    def lead(self, line: int, other: int, among: int = 1) -> Estimate:
        """In what the race is run for. With `among`, so many intervals hold together."""
        leads = self.leads(line, other)
        critical = t_quantile(len(leads) - 1, ALPHA / max(among, 1))
        return around(*mean_and_error(leads), critical)

    def gain(self, line: int, other: int) -> Estimate:
        """In the chance to win."""
        leads = paired(self.wins(line), self.wins(other))
        if line == other:
            return Estimate.exact(0.0, GAIN)
        return gain(*mean_and_error(leads), len(leads), t_quantile(len(leads) - 1))

    def win(self, line: int) -> Estimate:
        """The leader's chance, on all the guesses, and this line's lead over it on those shared."""
        best = self.wins(self.leader)
        leads = paired(self.wins(line), best)
        shared = np.cov(leads, best[: len(leads)])[0, 1]
        variance = (best.var(ddof=1) + 2 * shared) / len(best) + leads.var(ddof=1) / len(leads)
        chance = float(np.clip(best.mean() + leads.mean(), 0, 1))
        return share(chance, math.sqrt(max(variance, 0)), len(leads), t_quantile(len(leads) - 1))


def paired(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The differences on the guesses that both have had."""
    return values[: len(others)] - others[: len(values)]


def mean_and_error(values: np.ndarray) -> tuple[float, float]:
    return float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values))
