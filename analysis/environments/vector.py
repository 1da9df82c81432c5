"""A Gymnasium vector environment: a learner in each of many games, stepped in compiled code."""

import concurrent.futures
import copy
import functools
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from analysis.environments.spaces import observation_space, wrong_action
from analysis.runs.pool import Pool
from simcore.catalog.assembly import is_interpreted
from simcore.catalog.misfits import log_misfits
from simcore.catalog.spec import PolicySource, PolicySpec, read_policy
from simcore.encoding.arena import Arena
from simcore.errors import InputError
from simcore.prose import counted
from simcore.rules.model import Rules
from simcore.rules.text.counts import read_seed

_GAMES_A_THREAD = 256  # fewer are done before another thread has woken


class Tables(VectorEnv[Any, Any, Any]):
    """A game that ends is followed by the next in the same step."""

    def __init__(
        self, count: int, rules: Rules, players: int, opponents: PolicySpec, threads: int
    ) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs, self.rules, self.players = count, rules, players
        log_misfits(opponents, rules, players)
        shares = 1 if is_interpreted(opponents, rules) else count // _GAMES_A_THREAD
        self._opponents, self._threads = opponents, max(min(threads, shares), 1)
        self._open()
        self._seed: int | None = None
        self._advisers: dict[object, tuple[PolicySource, PolicySpec]] = {}
        self._is_ready = False
        self.fields, self.action_fields = self._rows.fields, self._rows.action_fields
        self.single_observation_space = observation_space(self._rows)
        self.single_action_space = spaces.Discrete(self._rows.actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def _open(self) -> None:
        table = self.rules, self.players, self.num_envs
        self._arena = Arena(*table, self._opponents, self._threads, np.zeros(1, bool))
        self._rows, self._slots, self._pool = (
            self._arena.rows,
            self._arena.slots,
            Pool(self._threads),
        )
        self._close = weakref.finalize(self, self._pool.close)

    def __getstate__(self) -> dict[str, Any]:
        """Its games go as positions, for their memory holds addresses."""
        left_out = ("_arena", "_rows", "_slots", "_pool", "_close", "_advisers")
        own = copy.deepcopy(
            {k: v for k, v in vars(self).items() if k not in (*left_out, "_opponents")}
        )
        own |= {"_opponents": self._opponents, "_advisers": {}}
        return own | {"arena": self._arena.saved(with_games=self._is_ready)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved = state.pop("arena")
        vars(self).update(state)
        self._open()
        self._arena.restore(saved)

    def reset(
        self, *, seed: int | None = None, options: Any = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """Without a seed it goes on to new games of the last one."""
        is_new = seed is not None or self._seed is None
        self._seed = read_seed(seed if is_new else self._seed)
        super().reset(seed=self._seed if is_new else None)
        episodes = 0 if is_new else self._slots["number"].max() // self.num_envs + 1
        self._arena.number_games(self._seed, episodes * self.num_envs)
        self._arena.reset(self._on_all)
        return self._rows.observations, self._info()

    def step(
        self, actions: Any
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        self._arena.step(self._checked(actions), self._on_all)
        rewards, ended, cut = (self._slots[name].copy() for name in ("reward", "ended", "cut"))
        info = self._info()
        if (done := ended | cut).any():
            info |= {"final_obs": np.full(self.num_envs, None), "_final_obs": done}
            info |= {"final_info": {}, "_final_info": done}
            for index in np.flatnonzero(done):
                info["final_obs"][index] = self._arena.last_observations[index].copy()
        return self._rows.observations, rewards, ended, cut, info

    def suggest(self, policy: PolicySource = "expert") -> np.ndarray:
        """The action that a policy would take in each game."""
        self._require_ready()
        key = policy if isinstance(policy, str) else id(policy)
        if key not in self._advisers:
            self._advisers[key] = policy, read_policy(policy, self.rules)
            log_misfits(self._advisers[key][1], self.rules, self.players)
        _, spec = self._advisers[key]
        on_all = functools.partial(self._on_all, alone=is_interpreted(spec, self.rules))
        return self._arena.suggest(spec, on_all)

    def close_extras(self, **settings: Any) -> None:
        self._is_ready = False
        self._close()

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self._rows.masks.copy(),
            "seat": self._slots["seat"].copy(),
            "game": self._slots["number"].copy(),
        }

    def _require_ready(self) -> None:
        if not self._is_ready:
            raise InputError("Call reset() first, and again after an error in a policy or Ctrl-C.")

    def _checked(self, given: Any) -> np.ndarray:
        self._require_ready()
        actions, masks = np.asarray(given), self._rows.masks
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(
                f"Give one whole number for each of the {counted(self.num_envs, 'game')}, and not "
                f"{actions.dtype} in the shape {actions.shape}."
            )
        within = np.clip(actions.astype(np.int64), 0, masks.shape[1] - 1)
        for index in np.flatnonzero((within != actions) | ~masks[np.arange(len(masks)), within])[
            :1
        ]:
            number = self._slots["number"][index]
            game = f"game {index} of the batch, which is number {number} of seed {self._seed}"
            raise wrong_action(int(actions[index]), game, masks[index])
        return within

    def _on_all(self, work: Callable[[Any], None], alone: bool = False) -> None:
        shifts, self._is_ready = self._arena.shifts, False
        shared = [] if alone or not self._close.alive else shifts[1:]
        futures = [self._pool.submit(work, shift) for shift in shared]
        try:
            for shift in shifts[: len(shifts) - len(shared)]:
                work(shift)
        finally:
            concurrent.futures.wait(futures)
        for future in futures:
            future.result()
        self._is_ready = True
