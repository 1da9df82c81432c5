"""Train step by step. Its state between steps is all in the weights file, so it can be resumed."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from analysis.runs.runner import Runner
from analysis.runs.settings import fresh_seeds
from simcore.catalog.catalog import catalog_of
from simcore.learning.trainer import Practice, Trainer
from simcore.policies.learned.weights import Weights, damaged, packed, unpacked, weights_text
from simcore.rules.model import Rules
from simcore.version import __version__

_PRACTICES = 8  # in a step, on any number of workers
_EXAMPLES = 2_000  # from one of them
_FEWEST_STEPS = 50
_PILOT_GAMES = 16
_BATCHES = 32, 512
_USUAL_TURNS = 300_000_000  # in playouts, at the cost of an expert's turn in Phase 10


@dataclass(frozen=True)
class Plan:
    """With the rules, all that decides the weights."""

    players: list[int]  # the tables take turns
    games: int | None
    seed: int
    start: str  # the digest of the first weights, if any


class Training:
    def __init__(self, rules: Rules, plan: Plan, start: Weights | None, runner: Runner) -> None:
        self._rules, self._plan, self._runner = rules, plan, runner
        self._seed, weights_seed = fresh_seeds(plan.seed, 2)
        self._trainer = Trainer(rules, start, weights_seed)
        self.step, self.steps, self.decisions = 0, 1, 0
        for players in set(plan.players):
            self._practice(players, range(0))(np.zeros(1, bool))  # compile where Ctrl-C reaches
        pilots = [self._practice(n, range(_PILOT_GAMES)) for n in sorted(set(plan.players))]
        examples, turns = zip(*runner.results(pilots), strict=True)
        played = _PILOT_GAMES * len(pilots)
        cost = max(sum(turns), 1) / played * catalog_of(rules).expert_cost()
        wanted = plan.games or math.ceil(_USUAL_TURNS / cost)
        most = _EXAMPLES * _PILOT_GAMES // max(*map(len, examples), 1)
        self._size = max(min(most, wanted // (_PRACTICES * _FEWEST_STEPS)), 1)
        self.steps = math.ceil(wanted / (_PRACTICES * self._size))

    @property
    def games(self) -> int:
        return self.steps * _PRACTICES * self._size

    @property
    def games_done(self) -> int:
        return self.step * _PRACTICES * self._size

    @property
    def _done(self) -> float:
        return self.step / self.steps

    def _practice(self, players: int, games: range) -> Practice:
        """New weights have expert play their seat in playouts at first, which is also quicker."""
        networks, by_itself = self._trainer.networks, bool(self._plan.start) or self._done >= 0.5
        return Practice(self._rules, players, networks, self._seed, games, by_itself)

    def practise(self) -> list[tuple[np.ndarray, int]]:
        sizes, size = self._plan.players, self._size
        numbers = range(self.step * _PRACTICES, (self.step + 1) * _PRACTICES)
        return self._runner.results(
            [
                self._practice(sizes[n % len(sizes)], range(n * size, (n + 1) * size))
                for n in numbers
            ]
        )

    def learn(self, practised: list[tuple[np.ndarray, int]]) -> None:
        """The rate falls to nothing, which averages the noise of the playouts away."""
        pace = min(1 - self._done, 0.1 + 20 * self._done)
        batch = min(_BATCHES[0] + self.games // 100, _BATCHES[1])  # few games need small steps
        for examples, _ in practised:
            self._trainer.learn(examples, pace, batch)
            self.decisions += len(examples)
        self.step += 1

    def text(self, command: str, is_finished: bool) -> str:
        header: dict[str, Any] = {"product_version": __version__, "command": command}
        header |= {"rules": self._rules.as_dict(), "plan": asdict(self._plan)}
        header |= {"games": self.games_done, "decisions": self.decisions}
        if not is_finished:
            state = self._trainer.descents
            header["unfinished"] = {"step": self.step} | {
                name: packed(state[name]) if state[name].ndim > 1 else state[name].tolist()
                for name in state.dtype.names or ()
            }
        return weights_text(self._trainer.features, self._trainer.networks, header)

    def resume(self, saved: Weights) -> None:
        stored, state = saved.data["unfinished"], self._trainer.descents
        try:
            self.step, self.decisions = int(stored["step"]), int(saved.data["decisions"])
            for name in state.dtype.names or ():
                values = stored[name] if state[name].ndim == 1 else unpacked(stored[name])
                state[name] = np.reshape(values, state[name].shape)
        except (KeyError, TypeError, ValueError):
            raise damaged(saved.place) from None
