"""A Gymnasium vector environment: a learner in each of many games, stepped in compiled code."""

import concurrent.futures
import copy
import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from analysis.environments.spaces import Actions, observation_space, refusal
from analysis.runs.threads import Pool
from simcore.catalog.assembly import is_interpreted
from simcore.catalog.spec import PolicySource, PolicySpec, read_policy
from simcore.catalog.weights_warnings import log_weights_warnings
from simcore.encoding.encoder import legal_actions
from simcore.errors import InputError, WrongAction, quoted
from simcore.notation.description import to_text
from simcore.prose import counted
from simcore.rules.model import Rules
from simcore.rules.text.counts import read_seed
from simcore.simulation.vector_game import VectorGame

_GAMES_A_THREAD = 256  # fewer are done before another thread has woken


class Tables(VectorEnv[Any, Any, Any]):
    """The opponents are in playing order from the learner."""

    def __init__(
        self,
        count: int,
        rules: Rules,
        opponents: Sequence[PolicySpec],
        pays_chances: bool,
        mode: AutoresetMode,
        most_steps: int,
        render_mode: str | None,
        threads: int,
    ) -> None:
        self.metadata = {"autoreset_mode": mode, "render_modes": ["ansi"], "render_fps": 1}
        self.render_mode, self._most_steps = render_mode, most_steps
        self._steps = np.zeros(count, np.int64)  # of the learner, in each game
        self._is_done = np.zeros(count, bool)
        self.num_envs, self.rules, self.players = count, rules, len(opponents) + 1
        for spec in dict.fromkeys(opponents):
            log_weights_warnings(spec, rules, self.players)
        is_plain = any(is_interpreted(spec, rules) and not spec.agent for spec in opponents)
        self._threads = 1 if is_plain else max(min(threads, count // _GAMES_A_THREAD), 1)
        self._opponents, self._pays_chances, self._mode = opponents, pays_chances, mode
        self._open()
        self._seed: int | None = None
        self._advisers: dict[object, tuple[PolicySource, PolicySpec]] = {}
        self._is_ready = False
        self.fields, self.action_fields = self._rows.fields, self._rows.action_fields
        self.single_observation_space = observation_space(self._rows)
        self.single_action_space = spaces.Discrete(self._rows.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = Actions(np.full(count, self._rows.actions))

    def _open(self) -> None:
        settings = self._opponents, self._pays_chances, self._threads
        self._games = VectorGame(self.rules, self.num_envs, *settings)
        self._pool = Pool(self._threads)
        self._rows, self._slots = self._games.rows, self._games.slots
        self._close = weakref.finalize(self, self._pool.close)

    def __getstate__(self) -> dict[str, Any]:
        """Its games go as positions, for their memory holds addresses."""
        left_out = ("_games", "_rows", "_slots", "_pool", "_close", "_advisers")
        own = copy.deepcopy(
            {k: v for k, v in vars(self).items() if k not in (*left_out, "_opponents")}
        )
        own |= {"_opponents": self._opponents, "_advisers": {}}
        return own | {"games": self._games.saved(with_games=self._is_ready)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved = state.pop("games")
        vars(self).update(state)
        self._open()
        self._games.restore(saved)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Any = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """Without a seed it goes on to new games of the last one."""
        which, slots, count = self._to_reset(options), self._slots, self.num_envs
        if isinstance(seed, list | tuple | np.ndarray):
            self._seed_each(list(seed), which)
        elif seed is not None or self._seed is None:
            self._seed = read_seed(seed)  # type: ignore[arg-type]
            super().reset(seed=self._seed)
            slots["seed"][which], slots["number"][which] = self._seed, np.flatnonzero(which)
        elif which.all():
            slots["number"] = (slots["number"].max() // count + 1) * count + np.arange(count)
        else:
            slots["number"][which] += count
        self._begin(which)
        return self._rows.observations, self._info()

    def _seed_each(self, seeds: list[int | None], which: np.ndarray) -> None:
        """A table with a seed begins with that seed's game 0. One with None goes on as it was."""
        if len(seeds) != self.num_envs:
            raise InputError(
                f"Give one seed, or one for each of the {counted(self.num_envs, 'game')}."
            )
        slots, is_first = self._slots, self._seed is None
        read = [None if seed is None and not is_first else read_seed(seed) for seed in seeds]
        for index in np.flatnonzero(which):
            if read[index] is None:
                slots["number"][index] += self.num_envs
            else:
                slots["seed"][index], slots["number"][index] = read[index], 0
        self._seed = int(slots["seed"][0])
        super().reset(seed=self._seed)

    def _to_reset(self, options: Any) -> np.ndarray:
        for key in set(options or ()) - {"reset_mask"}:
            raise InputError(f"There is no option {quoted(key)}, but only 'reset_mask'.")
        which = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if which.shape != (self.num_envs,) or which.dtype != bool:
            raise InputError(
                f"reset_mask is a boolean for each of the {counted(self.num_envs, 'game')}."
            )
        if not which.all():
            self._require_ready()
        return which

    def _begin(self, which: np.ndarray, in_place: bool = False) -> None:
        self._is_ready = False
        self._steps[which], self._is_done[which] = 0, False
        self._games.begin(which, self._on_all, in_place)
        self._is_ready = True

    def step(
        self, actions: Any
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        slots, was_done = self._slots, self._is_done.copy()
        actions, self._is_ready = self._checked(actions, was_done), False
        if was_done.any():  # one that was cut short must still be given a legal action
            actions = np.where(was_done, self._rows.masks.argmax(axis=1), actions)
        self._games.step(actions, self._on_all)
        self._is_ready = True
        self._steps += 1
        rewards, ended = np.where(was_done, 0.0, slots["reward"]), slots["ended"] & ~was_done
        cut = (slots["cut"] | (self._steps >= self._most_steps)) & ~(was_done | ended)
        self._is_done = ended | cut
        is_same_step = self._mode == AutoresetMode.SAME_STEP
        due, final = ended | cut if is_same_step else was_done, {}
        if due.any():
            final = self._final_info(due) if is_same_step else {}
            slots["number"][due] += self.num_envs
            self._begin(due, in_place=True)
        return self._rows.observations, rewards, ended, cut, self._info() | final

    def _final_info(self, done: np.ndarray) -> dict[str, Any]:
        observations = np.full(self.num_envs, None)
        for index in np.flatnonzero(done):
            observations[index] = self._rows.observations[index].copy()
        info = {key: done.copy() if key[0] == "_" else each for key, each in self._info().items()}
        return {
            "final_obs": observations,
            "_final_obs": done,
            "final_info": info,
            "_final_info": done,
        }

    def suggest(self, policy: PolicySource = "expert") -> np.ndarray:
        """The action that a policy would take in each game."""
        self._require_ready()
        key = policy if isinstance(policy, str) else id(policy)
        if key not in self._advisers:
            self._advisers[key] = policy, read_policy(policy, self.rules)
            log_weights_warnings(self._advisers[key][1], self.rules, self.players)
        _, spec = self._advisers[key]
        on_all = functools.partial(self._on_all, alone=is_interpreted(spec, self.rules))
        self._is_ready = False
        actions, self._is_ready = self._games.suggest(spec, on_all), True
        return actions

    def loss_at(self, index: int) -> float:
        """The reward for losing this game now."""
        return 0.0 - float(self._slots["paid"][index])

    def position_text(self, index: int) -> str:
        """Hidden cards included."""
        self._require_ready()
        return to_text(self.rules, self._games.position_at(index).game)

    def render(self) -> Any:
        """Each game's whole position, hidden cards included."""
        return tuple(map(self.position_text, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **settings: Any) -> None:
        self._is_ready = False
        self._close()

    def _info(self) -> dict[str, Any]:
        slots, everywhere = self._slots, np.ones(self.num_envs, bool)
        info = {"action_mask": self._rows.masks.view(np.int8), "seat": slots["seat"]}
        info = {key: value.copy() for key, value in (info | {"game": slots["number"]}).items()}
        return info | {f"_{key}": everywhere for key in info}

    def _require_ready(self) -> None:
        if not self._is_ready:
            raise InputError("Call reset() first, and again after an error in a policy or Ctrl-C.")

    def _checked(self, given: Any, is_done: np.ndarray) -> np.ndarray:
        self._require_ready()
        if self._mode == AutoresetMode.DISABLED and is_done.any():
            raise InputError(
                f"Game {is_done.argmax()} of the batch is over. With autoreset disabled, call "
                'reset(options={"reset_mask": ended | cut}).'
            )
        try:
            return legal_actions(given, self._rows.masks, excused=is_done)
        except WrongAction as error:
            row = error.row or 0
            game = f"game {row} of the batch, which is {self._games.place_of(row)}"
            raise refusal(error, game) from None

    def _on_all(self, work: Callable[[Any], None], alone: bool = False) -> None:
        shards = self._games.shards
        shared = [] if alone or not self._close.alive else shards[1:]
        futures = [self._pool.submit(work, shard) for shard in shared]
        try:
            for shard in shards[: len(shards) - len(shared)]:
                work(shard)
        finally:
            concurrent.futures.wait(futures)
        for future in futures:
            future.result()
