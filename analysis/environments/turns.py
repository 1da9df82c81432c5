"""A PettingZoo environment, in which every seat is an agent."""

import copy
import functools
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from analysis.environments.spaces import observation_space, refusal
from simcore.catalog.assembly import NEVER_STOP
from simcore.catalog.spec import PolicySource
from simcore.encoding.encoder import Encoder, Rows, action_for, encode_seat, legal_actions, move_for
from simcore.engine.state import BaseState, Start
from simcore.errors import InputError, WrongAction
from simcore.jit.kernel import entry_of
from simcore.rules.model import Rules
from simcore.rules.text.counts import read_seed
from simcore.simulation.game import Game, stepper_of
from simcore.simulation.rewards import Reward, reward_for, value_of
from simcore.simulation.stepper import Stepper


class TurnsEnv(AECEnv):
    """`game` is the `Game` that is being played."""

    metadata: ClassVar = {
        "name": "meldlab_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, players: int, pays_chances: bool, render_mode: str | None
    ) -> None:
        super().__init__()
        self._pays_chances = pays_chances
        self.rules, self.render_mode, self._number = rules, render_mode, 0
        self._seed: int | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.fields, self.action_fields = self._rows.fields, self._rows.action_fields
        self.action_spaces = {a: spaces.Discrete(self._rows.actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self._rows),
                action_mask=spaces.Box(0, 1, (self._rows.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @functools.cached_property
    def _rows(self) -> Rows:
        return Rows(self.rules, len(self.possible_agents), 1)

    @functools.cached_property
    def _encoder(self) -> Encoder:
        return self._rows.encoder()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a game, and room for its observations, of its own."""
        own = {
            key: value
            for key, value in vars(self).items()
            if key not in ("_rows", "_encoder", "_reward")
        }
        return copy.deepcopy(own)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Without a seed it deals the next game of the last one."""
        is_new = seed is not None or self._seed is None
        self._seed, self._number = (
            (read_seed(seed), 0) if is_new else (self._seed, self._number + 1)
        )
        self.game = Game(self.rules, len(self.possible_agents), self._seed, self._number)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.seat or 0]
        self._suggested: dict[int, str] = {}
        self._paid = self._first_values

    @functools.cached_property
    def _reward(self) -> Reward:
        return reward_for(self.rules, len(self.possible_agents), self._pays_chances, NEVER_STOP)

    @functools.cached_property
    def _first_values(self) -> list[float]:
        return self._values_at(Stepper.begun(self.rules, Start(), len(self.possible_agents)))

    def _values_at(self, stepper: Stepper) -> list[float]:
        value = entry_of(value_of, Reward, BaseState, int)
        return [value(self._reward, stepper.game, seat) for seat in range(stepper.players)]

    def _values_after(self, code: int) -> list[float]:
        """They change only when a move ends the round."""
        if (stepper := stepper_of(self.game)).after(code).choice >= 0:
            return self._paid
        (later := stepper.then(code)).score_round()
        return self._values_at(later)

    @property
    def _game(self) -> Game:
        if self._seed is None:
            raise InputError("Call reset() first.")
        return self.game

    @property
    def _state(self) -> Any:
        return stepper_of(self._game).game

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        encode_seat(self._encoder, self._state, self.possible_agents.index(agent), 0)
        observation, mask = self._rows.observations[0].copy(), self._rows.masks[0].astype(np.int8)
        return {"observation": observation, "action_mask": mask}

    def suggest(self, policy: PolicySource = "expert") -> int:
        """The action that a policy would take."""
        state, move = self._state, self.game.suggest(policy)
        action = action_for(self._encoder, state.views[state.seat], state.choice, move.code)
        self._suggested[action] = move  # which carries what the policy rolled and remembers
        return action

    def step(self, action: Any) -> None:
        state, agent = self._state, self.agent_selection
        if self.game.over:
            self._was_dead_step(action)
            return
        try:
            action = int(legal_actions([action], self.observe(agent)["action_mask"][None] > 0)[0])
        except WrongAction as error:
            raise refusal(error, f"game {self._number} of seed {self._seed}, for {agent}") from None
        code = move_for(self._encoder, state.views[state.seat], state.choice, action)
        values = self._values_after(code)
        self.game.play(self._suggested.get(action) or stepper_of(self.game).move_of(code))
        self._suggested, self._cumulative_rewards[agent] = {}, 0.0
        if self.game.seat is None:
            ends = self.terminations if any(values) else self.truncations
            ends.update(dict.fromkeys(self.agents, True))
        else:
            self.agent_selection = self.agents[self.game.seat]
        gains = np.subtract(values, self._paid).tolist()
        self.rewards, self._paid = dict(zip(self.agents, gains, strict=True)), values
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The whole position, hidden cards included."""
        return self._game.to_text() if self.render_mode else None

    def close(self) -> None:
        pass
