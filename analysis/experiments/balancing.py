"""Mend a rule set by what its own games show: its order of phases, its prices, or its handicap."""

import bisect
import functools
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.game_counts import count_measures
from analysis.experiments.goal_counts import (
    board_yields,
    count_goals,
    goal_yields,
    made_share,
    play_level,
    turns_a_lay,
)
from analysis.experiments.measures import table_sums
from analysis.stats.statistic import Statistic
from simcore.columns.columns import columns_in
from simcore.engine.log import whole_win
from simcore.limits import MAX_POINTS
from simcore.rules.model import Rules

Starts = tuple[int, ...]
_ROUGH = 1 / 8  # of the games, for the way up


def with_head_starts(rules: Rules, starts: Starts) -> Rules:
    return replace(rules, head_starts=starts if max(starts) > 1 else ())


def steps_from(starts: Starts, last: int) -> Iterator[Starts]:
    """One player begins a phase later or earlier. Somebody always plays the whole game."""
    for player, phase in enumerate(starts):
        for moved in (phase - 1, phase + 1):
            stepped = (*starts[:player], moved, *starts[player + 1 :])
            if min(stepped) == 1 and moved <= last:
                yield stepped


def win_shares(experiment: Experiment) -> Statistic:
    sums = table_sums(experiment)
    return sums["player_wins"] / sums["games"][None] / whole_win(experiment.players)


def evened(experiment: Experiment) -> Rules:
    """Whoever wins least goes up a phase, again and again; then single steps mend the best."""
    rules, last = experiment.rules, len(experiment.rules.phases)

    @functools.cache
    def shares(starts: Starts, games: float = 1) -> np.ndarray:
        tried = experiment.on_the_side(with_head_starts(rules, starts), experiment.games)
        return win_shares(tried.scaled(games)).values[0]

    def unevenness(starts: Starts) -> float:
        return float(shares(starts, _ROUGH).var())

    # All the way up, for a weak player may gain nothing from the first steps, or even lose by them.
    way: list[Starts] = [(1,) * experiment.players]
    while ups := [step for step in steps_from(way[-1], last) if sum(step) > sum(way[-1])]:
        way.append(min(ups, key=lambda up: shares(way[-1], _ROUGH) @ np.subtract(up, way[-1])))
    best, tried = min(way, key=unevenness), None
    while best != tried:
        tried = best
        near = sorted(steps_from(best, last), key=unevenness)
        best = min([best, *near[:3]], key=lambda starts: shares(starts).var())
    return with_head_starts(rules, best)


# Players answer to new points, so those are mended again, with these shares of the games.
_BOARD_STEPS = (1 / 8, 1 / 2, 1 / 2)
_CARD_STEPS = (1 / 8,) * 4 + (1 / 2,) * 4
_FINER = 2  # cards are priced on a finer scale, or most would tie at one point
_FINE_POINTS = 10  # a row worth fewer cannot be changed by a few percent
_SCALES = np.geomspace(0.1, 10, 1001)


@dataclass(frozen=True)
class Method:
    mend: Callable[[Experiment], Rules]
    figures: Callable[[Experiment], Statistic]  # what it sets right, by goal, board or player
    figure: str
    subject: str  # "phases", "cards", "boards" or "players"


def method_for(experiment: Experiment) -> Method:
    rules = experiment.rules
    if experiment.is_mixed and rules.is_race:
        return Method(evened, win_shares, "win_share", "players")
    if not rules.goals[0].points:
        return Method(_ordered, _difficulties, "turns_a_lay", "phases")
    if columns_in(rules).holdings:
        return Method(
            _evened, lambda e: board_yields(e.rules, _real(e)), "points_a_round", "boards"
        )
    return Method(_priced, lambda e: goal_yields(e.rules, _real(e)), "points_a_round", "cards")


def _real(experiment: Experiment) -> DealSums:
    return experiment.play(count_goals, experiment.games)


def _difficulties(experiment: Experiment) -> Statistic:
    return turns_a_lay(play_level(experiment))


def _ordered(experiment: Experiment) -> Rules:
    """A game of fewer rounds than phases keeps those that it plays."""
    rules = experiment.rules
    played = _difficulties(experiment).values[0][: rules.rounds or None]
    first = [rules.goals[place] for place in np.argsort(played, kind="stable")]
    return rules.with_goals([*first, *rules.goals[len(first) :]])


def _with_points(rules: Rules, points: Sequence[float] | np.ndarray) -> Rules:
    pairs = zip(rules.goals, points, strict=True)
    return rules.with_goals([replace(goal, points=int(worth)) for goal, worth in pairs])


def _rates(experiment: Experiment, rules: Rules) -> np.ndarray:
    return np.nan_to_num(made_share(_real(replace(experiment, rules=rules))).values[0])


def most_points(rules: Rules) -> int:
    """No card is to be worth more than the whole of the old game."""
    return min(_FINER * max(rules.target, *(goal.points for goal in rules.goals)), MAX_POINTS)


def _priced(experiment: Experiment) -> Rules:
    """Each card is to yield alike, and the game to keep its length."""
    rules, turns = experiment.rules, _turns(experiment, experiment.rules)
    prices = np.array([goal.points for goal in rules.goals], float)
    rates = _rates(experiment.scaled(_CARD_STEPS[0]), rules).clip(1e-3)
    tried: list[tuple[float, Rules]] = []
    for share in _CARD_STEPS:
        prices = np.sqrt(prices / rates)  # halfway there, for a card that pays more is laid more
        prices *= _FINER / prices.min()
        points = prices.round().clip(1, most_points(experiment.rules))
        rules = _as_long(experiment, _with_points(rules, points), turns)
        rates = _rates(experiment.scaled(share), rules).clip(1e-3)
        tried.append((np.log(rates * points).var(), rules))
    return min(tried, key=lambda pair: pair[0])[1]


def _as_long(experiment: Experiment, rules: Rules, turns: float) -> Rules:
    """With the least target that makes the game so long."""

    def turns_to(target: int) -> float:
        return _turns(experiment, replace(rules, target=target))

    most = 2 * rules.target
    while most < MAX_POINTS and turns_to(most) < turns:
        most *= 2
    targets = range(min(most, MAX_POINTS))
    return replace(rules, target=bisect.bisect_left(targets, turns, 1, key=turns_to))


def _turns(experiment: Experiment, rules: Rules) -> float:
    sums = experiment.play(count_measures, experiment.games / 20, rules)
    return (sums["turns"] / sums["games"]).value


def _evened(experiment: Experiment) -> Rules:
    """All the rows of a board are scaled together, which hardly changes how it is played."""
    rules = experiment.rules
    shape = np.array([goal.points for goal in rules.goals])
    shape *= min(math.ceil(_FINE_POINTS / shape.min()), MAX_POINTS // shape.max())
    edges = [first for _, first in columns_in(rules).holdings] + [len(shape)]
    boards = [slice(*pair) for pair in itertools.pairwise(edges)]
    for share in _BOARD_STEPS:
        rates = _rates(experiment.scaled(share), rules)
        wanted = rates @ shape / len(boards)
        rules = _with_points(
            rules, np.concatenate([_scaled(shape[rows], rates[rows], wanted) for rows in boards])
        )
    return rules


def _scaled(points: np.ndarray, rates: np.ndarray, wanted: float) -> np.ndarray:
    lists = np.clip(np.round(np.outer(_SCALES, points)), 1, MAX_POINTS)
    return lists[np.abs(lists @ rates - wanted).argmin()] if rates.any() else points
