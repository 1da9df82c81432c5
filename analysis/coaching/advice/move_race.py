"""Play a position's candidates out on the same samples, and spend the later ones on the close."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from analysis.coaching.advice.decision import OUT, POINTS, Decision
from analysis.stats.endings import Endings
from analysis.stats.estimate import CHANGE, GAIN, NOISE, Estimate
from analysis.stats.pairs import Means, Pairs
from analysis.stats.statistic import Statistic
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.infoset import Candidate

Play = Callable[[range], np.ndarray]
Mapper = Callable[[Play, list[range]], Iterable[np.ndarray]]
PROGRESS, OWN_POINTS, HINDRANCE, RIVALS_POINTS = "progress", "points", "hindrance", "rivals' points"
SOON = (1, 3, 5)  # the turns within which being able to lay is counted

_PILOT, _SLOW = 16, 50  # samples that show what one costs; the cost of a turn from which two do
_LAPS = (1, 1, 2, 2)  # their shares of the work
_PLAYOUT_TURNS, SAMPLE_TURNS = 4, 40  # what beginning a playout, and a sample, cost
_PIECE_TURNS, _WAVE = 100_000, 8  # for one thread; the pieces that wait at once
_MOST_SAMPLES = 200_000
_DROP_ERRORS = 3.0
_BORNE_OUT = 1.0  # the standard errors by which a move must lead in an aim
_NEGLIGIBLE = 0.002  # a lead, in spreads of the outcome


def in_pieces(play: Play, samples: range, cost: float, mapper: Mapper) -> Iterator[np.ndarray]:
    """The results of the samples in order, a few pieces at a time. Threads change neither."""
    most = max(int(_PIECE_TURNS / cost), 1)
    while samples:
        wave, samples = samples[: most * _WAVE], samples[most * _WAVE :]
        size = math.ceil(len(wave) / min(_WAVE, math.ceil(2 * len(wave) / most)))
        pieces = list(mapper(play, [wave[at : at + size] for at in range(0, len(wave), size)]))
        yield np.concatenate(pieces, dtype=pieces[0].dtype)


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
    """It keeps sums alone. A candidate that is dropped has had the first of the others' samples."""

    def __init__(
        self,
        evaluator: Evaluator[Decision],
        candidates: list[Candidate],
        seed: int,
        mapper: Mapper = map,
        for_the_win: bool = True,
    ) -> None:
        self.evaluator, self.position, self.candidates = evaluator, evaluator.position, candidates
        self._seed, self._map, self.pilot = seed, mapper, pilot_for(evaluator)
        self.running, self.samples, self.for_the_win = list(range(len(candidates))), 0, for_the_win
        self.wins, self.values = (
            Pairs(len(candidates)),
            Pairs(len(candidates)),
        )  # wins by the fitted chance
        self.aims: dict[str, Pairs] = defaultdict(functools.partial(Pairs, len(candidates)))
        self.figures: dict[str, Means] = defaultdict(functools.partial(Means, len(candidates)))
        self._beaten_by: dict[int, int] = {}  # for each dropped candidate, the leader at that time
        self._turns = 0.0  # of a playout
        self._with_wins: dict[str, Pairs] = defaultdict(functools.partial(Pairs, len(candidates)))

    def place_of(self, candidate: Candidate) -> int:
        return [each.likeness for each in self.candidates].index(candidate.likeness)

    def playouts(self, candidates: list[int], samples: range) -> np.ndarray:
        """By sample and candidate. The same samples always give the same."""
        return self.evaluator.play_out(
            [self.candidates[candidate] for candidate in candidates], samples, self._seed
        )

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
            self._with_wins[name].add(self.running, values + win_chances)
        self.samples, self._turns = self.samples + len(grid), self._turns or grid["turns"].mean()

    @property
    def is_decided(self) -> bool:
        """Whether every playout of every candidate has won the game, or every one has lost it."""
        return set(map(self.wins.mean, range(len(self.candidates)))) in ({0}, {1})

    @property
    def outcomes(self) -> Pairs:
        """What the race is run for."""
        return self.wins if self.for_the_win else self.values

    def sample_cost(self, candidates: int) -> float:
        """In an expert's turns."""
        turns = SAMPLE_TURNS + candidates * (self._turns + _PLAYOUT_TURNS)
        return turns * self.evaluator.turn_cost

    def run_to(self, samples: int) -> None:
        play = functools.partial(self.playouts, self.running)
        if not self.samples:
            self._count(*self._map(play, [range(min(samples, self.pilot))]))
        further, cost = range(self.samples, samples), self.sample_cost(len(self.running))
        for grid in in_pieces(play, further, cost, self._map):
            self._count(grid)

    def spend(self, turns: float, most: int = _MOST_SAMPLES) -> None:
        """Play about so many of an expert's turns, on all the candidates that are running."""
        self.run_to(self.pilot)
        more = int(turns / self.sample_cost(len(self.running)))
        self.run_to(min(self.samples + more, most))

    def race(self, turns: float, most: int) -> None:
        """As `spend`, but candidates drop out on the way, and it ends when one is left."""
        self.run_to(self.pilot)
        for done, lap in zip(itertools.accumulate(_LAPS), _LAPS, strict=True):
            if len(self.running) > 1:
                self.spend(turns * lap / sum(_LAPS), most * done // sum(_LAPS))
            self.settle_goal()
            self._drop_stragglers()

    def settle_goal(self) -> None:
        self.for_the_win = self.for_the_win and not self.is_decided

    @property
    def leader(self) -> int:
        return max(self.running, key=self.outcomes.mean)

    def _drop_stragglers(self) -> None:
        leader = self.leader
        negligible = _NEGLIGIBLE * self.outcomes.spread(leader)
        leads = {place: self.outcomes.lead(place, leader) for place in self.running}
        del leads[leader]
        hopes = {place: lead.value + _DROP_ERRORS * lead.error for place, lead in leads.items()}
        self.drop([place for place in hopes if hopes[place] <= negligible], leader)

    def drop(self, places: list[int], beaten_by: int) -> None:
        self._beaten_by |= dict.fromkeys(places, beaten_by)
        self.running = [place for place in self.running if place not in places]

    def ranking(self, against: int | None = None) -> list[int]:
        """Best first, by their differences from the leader or from another."""
        against = self.leader if against is None else against

        def key(place: int) -> tuple[float, ...]:
            wins, values = (
                self.difference(each, place, against).value for each in (self.wins, self.values)
            )
            first, second = (wins, values) if self.for_the_win else (values, wins)
            return first, place in self.running, second, -self.figures["points"].mean(place)

        return sorted(range(len(self.candidates)), key=key, reverse=True)

    def explained_by(self, aim: str, better: int, worse: int, at_most: float) -> float:
        """How much of a lead in the chance to win goes with a lead in this aim, by regression.

        It is next to nothing if the lead in the aim is not clear, and 0 if there is none.
        """
        lead = self.aims[aim].lead(better, worse)
        if lead.value <= _BORNE_OUT * lead.error:
            return NOISE**2 * (lead.value > 0)
        wins, both = (
            each.lead(better, worse).error ** 2 for each in (self.wins, self._with_wins[aim])
        )
        slope = (both - wins - lead.error**2) / 2 / lead.error**2 if lead.error else 0.0
        return max(slope, NOISE) * min(lead.value, at_most)

    def difference(self, figures: Pairs, place: int, other: int) -> Statistic:
        """A dropped candidate is compared with the one that beat it, and that with the other.

        Compared directly, it could seem to beat the final leader on the few samples that it had.
        """
        if figures.counts[place] > figures.counts[other]:
            return self.difference(figures, other, place) * -1
        if figures.counts[place] == figures.counts[other] or self._beaten_by[place] == other:
            return figures.lead(place, other)
        winner = self._beaten_by[place]
        return figures.lead(place, winner).plus_independent(self.difference(figures, winner, other))

    def lead(self, place: int, other: int, among: int = 1) -> Estimate:
        """In what the race is run for. With `among`, so many intervals hold together."""
        if self.for_the_win:
            return self.gain(place, other, among)
        return self.difference(self.values, place, other).estimate(CHANGE, among)

    def gain(self, place: int, other: int, among: int = 1) -> Estimate:
        """In the fitted chance to win."""
        if place == other:
            return Estimate.exact(0.0, GAIN)
        return self.difference(self.wins, place, other).estimate(GAIN, among)

    def endings(self, place: int) -> Endings:
        rounds = int(self.wins.counts[place])
        return Endings(rounds=rounds, stalled=round(rounds * self.figures["stalled"].mean(place)))


def doubt_in(win_chances: np.ndarray, goes_on: np.ndarray) -> np.ndarray:
    """The variance of a game's result, by the fitted chance. A game that is over has none."""
    return win_chances * (1 - win_chances) * goes_on
