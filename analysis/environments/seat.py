"""A Gymnasium environment: one learner at one table."""

import logging
from typing import Any, ClassVar

import numpy as np
from gymnasium import Env

from analysis.environments.vector import Tables
from simcore.catalog.spec import PolicySource
from simcore.errors import InputError, quoted


class SeatEnv(Env[np.ndarray, Any]):
    """A masked action gives the game up, for Gymnasium's tools try actions at random."""

    metadata: ClassVar = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]

    def __init__(self, table: Tables, render_mode: str | None) -> None:
        self._table, self.render_mode, self.rules = table, render_mode, table.rules
        self.fields, self.action_fields = table.fields, table.action_fields
        self.observation_space = table.single_observation_space
        self.action_space = table.single_action_space
        self._observation, self._info = np.zeros(0), dict[str, Any]()
        self._is_playing = self._has_warned = False

    def reset(
        self, *, seed: int | None = None, options: Any = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        """Without a seed it deals the next game of the last one, and moves one seat on."""
        observations, info = self._table.reset(seed=seed, options=options)
        super().reset(seed=None if seed is None else self._table.np_random_seed)
        self._keep(observations, info, is_playing=True)
        return self._seen()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise InputError("No game is being played. Call reset().")
        given = np.asarray(action)
        if given.size != 1 or not self.action_space.contains(given.reshape(())):
            last = len(self._info["action_mask"]) - 1
            raise InputError(f"An action is a whole number from 0 to {last}, not {quoted(action)}.")
        if not self._info["action_mask"][given.item()]:
            return self._give_up(given.item())
        observations, rewards, ended, cut, info = self._table.step(given.reshape(1))
        self._keep(observations, info, is_playing=not (ended[0] or cut[0]))
        observation, info = self._seen()
        return observation, float(rewards[0]), bool(ended[0]), bool(cut[0]), info

    def _give_up(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not self._has_warned:
            logging.getLogger("meldlab").warning(
                f"The action {action} is masked in game {self._info['game']}, which is therefore "
                "lost, as any other will be. Choose among action_masks()."
            )
        (observation, info), self._is_playing, self._has_warned = self._seen(), False, True
        return observation, self._table.loss_at(0), True, False, info | {"illegal_action": True}

    def _keep(self, observations: np.ndarray, info: dict[str, Any], is_playing: bool) -> None:
        self._observation, self._is_playing = observations[0], is_playing
        self._info = {key: int(info[key][0]) for key in ("game", "seat")}
        self._info["action_mask"] = info["action_mask"][0]

    def _seen(self) -> tuple[np.ndarray, dict[str, Any]]:
        mask = self._info["action_mask"].copy()
        return self._observation.copy(), self._info | {"action_mask": mask}

    def action_masks(self) -> np.ndarray:
        if not self._info:
            raise InputError("Call reset() first.")
        return self._info["action_mask"].astype(bool)

    def suggest(self, policy: PolicySource = "expert") -> int:
        """The action that a policy would take."""
        return int(self._table.suggest(policy)[0])

    def render(self) -> Any:
        """The whole position, hidden cards included."""
        return self._table.position_text(0) if self.render_mode else None

    def close(self) -> None:
        self._table.close()
