"""Many games at once in one block of memory, whose agents decide in batches."""

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from simcore import plugins
from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySpec
from simcore.encoding.encoder import Encoder, Rows, encode, move_for
from simcore.engine.state import BaseState
from simcore.engine.steps import Steps, make_logged_move, steps_of, unlogged_game
from simcore.engine.view import DEFERRED, UNANSWERED
from simcore.errors import WrongAction
from simcore.games import protocol_of
from simcore.jit import Int8, Ref, Span, Struct, kernel, overlay, section
from simcore.jit.structs import CACHE_LINE, aligned_zeros
from simcore.rules.model import Rules
from simcore.simulation.faults import explain_fault
from simcore.simulation.stepper import Stepper


class Games(Struct):
    """One thread's way to the games of a batch."""

    steps: Steps
    room: Span[Int8]
    stride: int
    answers: Span[int]  # by game: an agent's move that is still to be made, or UNANSWERED
    current: int  # the one that was last reached for, and so the place of any fault


class _Call(Struct):
    """The decisions that one agent is to make."""

    games: Games
    encoder: Ref[Encoder]
    agent: int
    waiting: Span[int]  # for each row, its game
    count: int
    actions: Span[int]


@kernel
def game_at(games: Games, index: int) -> BaseState:
    games.current = index
    return overlay(BaseState, section(games.room, index * games.stride, games.stride))


@kernel
def awaits_agent(game: BaseState) -> bool:
    return game.choice >= 0 and game.views[game.seat].answer == DEFERRED


@kernel
def make_agents_move(games: Games, index: int) -> bool:
    """If it has answered."""
    move, games.answers[index] = games.answers[index], UNANSWERED
    if move != UNANSWERED:
        make_logged_move(games.steps, game_at(games, index), move)
    return move != UNANSWERED


@kernel
def _gather(call: _Call) -> None:
    call.count = 0
    for index in range(len(call.games.answers)):
        game = game_at(call.games, index)
        if awaits_agent(game) and game.views[game.seat].policy.agent == call.agent:
            encode(call.encoder, game.views[game.seat], game.choice, call.count)
            call.waiting[call.count] = index
            call.count += 1


@kernel
def _hand_out(call: _Call) -> None:
    for row in range(call.count):
        game = game_at(call.games, call.waiting[row])
        view = game.views[game.seat]
        view.answer = move_for(call.encoder, view, game.choice, call.actions[row])
        call.games.answers[call.waiting[row]] = view.answer


class GameBatch:
    """`compiled` has each of its policies, ready to be seated. `place_of` names a game."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        count: int,
        policies: Sequence[PolicySpec],
        stop: np.ndarray,
        place_of: Callable[[int], str],
    ) -> None:
        self.rules, self.players, self._place_of = rules, players, place_of
        self.compiled = {
            spec: compile_policy(spec, rules, players, stop, defers=True)
            for spec in dict.fromkeys(policies)
        }
        self._agents = [spec for spec in self.compiled if spec.agent]
        for number, spec in enumerate(self._agents, 1):
            self.compiled[spec].agent = number
        self.pattern = unlogged_game(protocol_of(rules), rules, players)
        stride = -(-self.pattern.size // CACHE_LINE) * CACHE_LINE
        self._room = aligned_zeros(count * stride, np.int8).reshape(count, stride)
        memory = max(policy.memory for policy in self.compiled.values())
        self.memories = np.zeros((count, players, memory), np.int64)
        self._answers = np.full(count, UNANSWERED)

    def clear(self) -> None:
        """Make every game a copy of the pattern, which is yet to be begun."""
        self._answers[:] = UNANSWERED
        for index in range(len(self._room)):
            self.put(self.pattern, index)

    def put(self, game: Any, index: int) -> None:
        if self.memories.size:
            for view, own in zip(game.views, self.memories[index], strict=True):
                view.memory = own
        ctypes.memmove(self._room[index].ctypes.data, game._address, game.size)

    def games(self) -> Games:
        steps, stride = steps_of(protocol_of(self.rules)), self._room.shape[1]
        return Games(steps=steps, room=self._room.ravel(), stride=stride, answers=self._answers)

    def stepper_at(self, index: int) -> Stepper:
        """A copy of one of the games."""
        game = BaseState.from_address(self._room[index].ctypes.data)
        return Stepper(self.rules, self.players).holding(game)

    @functools.cached_property
    def _call(self) -> tuple[_Call, Rows]:
        rows, room = Rows(self.rules, self.players, len(self._room)), np.zeros_like(self._answers)
        call = _Call(games=self.games(), encoder=rows.encoder(), waiting=room, actions=room.copy())
        return call, rows

    def ask_agents(self) -> bool:
        """Have them answer in all games that wait for them. False if none did."""
        has_asked = False
        for number, spec in enumerate(self._agents, 1):
            call, rows = self._call
            call.agent = number
            _gather(call)
            if count := call.count:
                waiting, has_asked = np.asarray(call.waiting)[:count], True
                np.asarray(call.actions)[:count] = self.actions_of(
                    spec, rows.observations[:count], rows.masks[:count], waiting
                )
                _hand_out(call)
        return has_asked

    def actions_of(
        self, spec: PolicySpec, observations: np.ndarray, masks: np.ndarray, games: np.ndarray
    ) -> np.ndarray:
        """An agent's, for some of the games."""
        assert spec.agent and spec.plugin
        found = []
        for first in range(0, len(games), spec.agent.batch):
            rows = slice(first, first + spec.agent.batch)
            try:
                found.append(
                    plugins.agents.actions_of(spec.plugin, observations[rows], masks[rows])
                )
            except Exception as error:
                raise self._agents_fault(error, spec, games[rows]) from error
        return np.concatenate(found)

    def _agents_fault(self, error: Exception, spec: PolicySpec, games: np.ndarray) -> BaseException:
        row = error.row if isinstance(error, WrongAction) else None
        stopped = self.stepper_at(index := int(games[row or 0]))
        stopped.game.views[stopped.game.seat].answer = UNANSWERED
        among = f" (the first of a batch of {len(games)})" if row is None and games[1:].size else ""
        place = f"{self._place_of(index)}{among}, round {stopped.game.round}"
        return explain_fault(error, stopped, spec, place)

    def fault(
        self, error: Exception, games: Games, spec: PolicySpec | None = None
    ) -> BaseException:
        """For one that a kernel has raised. Without a policy, it is that of the seat to move."""
        stopped = self.stepper_at(games.current)
        seated = stopped.game.views[stopped.game.seat].as_array()["policy"][0]
        by_address = {policy._address: own for own, policy in self.compiled.items()}
        spec = spec or by_address.get(int(seated), next(iter(self.compiled)))
        place = f"{self._place_of(games.current)}, round {stopped.game.round}"
        return explain_fault(error, stopped, spec, place)
