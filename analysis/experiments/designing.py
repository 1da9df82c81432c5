"""Search for the least change of rules that meets some constraints.

One key is changed, then two, and so on. For each set of keys it climbs to the best settings on a
few games. The hopeful ones then race on more games, and on other deals.
"""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis.experiments.constraints import Constraint
from analysis.experiments.experiment import Experiment
from analysis.experiments.grid import changed
from analysis.experiments.measures import measures_in, measures_of, players_in, table_sums
from analysis.experiments.parameters import Parameter
from analysis.runs.settings import fresh_seeds
from simcore.errors import InputError
from simcore.rules.model import Rules

_HEATS = (0.015, 0.125, 0.5)  # of the games, for each candidate
MOST_KEYS = 4
ALTERNATIVES = 3
_PARENTS = 3  # the best sets of keys, to which one more is added
_IN_SECOND_HEAT, _IN_LAST_HEAT = 6, 2  # of each set of keys
_SETS_IN_RACE = 6
_RARE_STALLS = 0.001  # of the rounds

Settings = frozenset[tuple[str, Any]]


@dataclass(frozen=True)
class Candidate:
    settings: Settings
    rules: Rules
    size: float
    best_miss: float  # all the constraints' together, at the better ends of the intervals
    miss: float
    worst_miss: float

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(key for key, _ in self.settings)

    @functools.cached_property
    def rank(self) -> tuple[Any, ...]:
        """The nearest, and then the least changed. Of those that meet all, sure ones go first."""
        return self.miss, len(self.settings), self.worst_miss > 0, self.size, repr(self.rules)


def _best(candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.rank)[:count]


def _meeting(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate for candidate in _best(candidates, len(candidates)) if not candidate.miss]


class Search:
    def __init__(
        self, experiment: Experiment, constraints: list[Constraint], parameters: list[Parameter]
    ) -> None:
        self._experiment, self._constraints = experiment, constraints
        self._parameters = {parameter.key: parameter for parameter in parameters}
        *self._seeds, self.fresh_seed = fresh_seeds(experiment.seed, len(_HEATS) + 1)
        self.heats = [math.ceil(share * experiment.games) for share in _HEATS]
        self._run = functools.cache(self._play)
        self._most_stalls = _RARE_STALLS  # or twice as many as under the old rules
        self.tried: list[Candidate] = []  # in the first heat

    def finalists(self) -> list[Candidate]:
        """The best first, each with other keys. They meet the constraints, or else come nearest."""
        parents, found = self._in_heat(0, [frozenset()]), self._in_heat(2, [frozenset()])
        for _ in range(MOST_KEYS):
            if _meeting(found):
                break
            tops = list(self._with_one_more_key(parents))
            parents = _best(tops, _PARENTS)
            found += self._race_of(tops)
        if not (met := _meeting(found)):
            return _best(found, 1 + ALTERNATIVES)
        # One more key cannot win, so it is tried only until there are alternatives enough.
        more = (top for top in self._with_one_more_key(parents) if not top.best_miss)
        others = (c for top in more for c in _meeting(self._raced(top, unlike=met)))
        wanted = 1 + ALTERNATIVES if 0 < len(met[0].settings) < MOST_KEYS else 1
        return list(itertools.islice(itertools.chain(met, others), wanted))

    def _race_of(self, tops: list[Candidate]) -> list[Candidate]:
        """Those with no chance run only while nothing better is in sight."""
        hopeful = [top for top in tops if not top.best_miss] or _best(tops, 1 + ALTERNATIVES)
        return [winner for top in _best(hopeful, _SETS_IN_RACE) for winner in self._raced(top)]

    def _with_one_more_key(self, parents: list[Candidate]) -> Iterator[Candidate]:
        """The best settings of each such set of keys."""
        seen = set[frozenset[str]]()
        for parent, parameter in itertools.product(parents, self._parameters.values()):
            if (
                parameter.key not in parent.keys
                and (keys := parent.keys | {parameter.key}) not in seen
            ):
                seen.add(keys)
                opened = [
                    parent.settings | {(parameter.key, setting)} for setting in parameter.openings
                ]
                yield from map(self._climbed, _best(self._in_heat(0, opened), 1))

    def _climbed(self, candidate: Candidate) -> Candidate:
        while True:
            steps = [
                candidate.settings - {(key, setting)} | {(key, near)}
                for key, setting in sorted(candidate.settings, key=repr)
                for near in self._parameters[key].near(setting)
            ]
            (best,) = _best([candidate, *self._in_heat(0, steps)], 1)
            if best is candidate:
                return best
            candidate = best

    def _raced(self, top: Candidate, unlike: Sequence[Candidate] = ()) -> list[Candidate]:
        """The winner among those that change the same keys, if any had a chance."""
        hopeful = [c for c in self.tried if c.keys == top.keys and c.best_miss <= top.miss]
        # To add a needless change to rules that are good enough makes no alternative.
        hopeful = [c for c in hopeful if not any(good.settings < c.settings for good in unlike)]
        smallest = sorted(hopeful, key=lambda c: (c.size, c.rank))[: _IN_SECOND_HEAT // 2]
        field = [*smallest, *_best(hopeful, _IN_SECOND_HEAT)][: _IN_SECOND_HEAT + 1]
        field = _best(self._in_heat(1, {c.settings for c in field}), _IN_LAST_HEAT)
        return _best(self._in_heat(2, [c.settings for c in field]), 1)

    def _in_heat(self, heat: int, field: Iterable[Settings]) -> list[Candidate]:
        return list(filter(None, (self._run(heat, settings) for settings in field)))

    def _play(self, heat: int, settings: Settings) -> Candidate | None:
        """Nothing for rules that do not seat this table, that stall, or that change fewer keys."""
        old, parameters = self._experiment.rules, self._parameters
        sizes = [parameters[key].size(setting) for key, setting in settings]
        try:
            rules = changed(old, {key: parameters[key].value(setting) for key, setting in settings})
        except InputError:
            return None
        if not (all(sizes) and rules.seats(self._experiment.players)):
            return None
        table = self._experiment.on_the_side(rules, self.heats[heat])
        table = replace(table, seed=self._seeds[heat])
        sums = table_sums(table)
        is_slow = any(constraint.measure == "skill" for constraint in self._constraints)
        measures = (measures_of if is_slow else measures_in)(table, sums)
        players = players_in(table, sums)
        figures = [
            (w, figure) for w in self._constraints for figure in w.figures(measures, players)
        ]
        stalled, rounds = table.endings[0].stalled, table.endings[0].rounds
        if not settings:
            self._most_stalls = max(self._most_stalls, 2 * stalled / rounds)
        elif stalled - 2 * math.sqrt(stalled) > self._most_stalls * rounds:
            return None
        best, miss, worst = (
            sum(constraint.miss(figure, doubt) for constraint, figure in figures)
            for doubt in (-1, 0, 1)
        )
        candidate = Candidate(settings, rules, math.fsum(sizes), best, miss, worst)
        self.tried += [candidate] * (heat == 0)
        return candidate
