"""Many games at once. Each waits for its learner's move, and plays on until the next."""

import ctypes
import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySpec
from simcore.encoding.encoder import Encoder, Rows, action_for, encode, move_for
from simcore.engine.protocol import GAME_OVER
from simcore.engine.seat import Chooser, adopt, ask, forget
from simcore.engine.state import BaseState, share_of_win
from simcore.engine.steps import begin_game, make_move, play_on, unlogged_game
from simcore.engine.streams import next_word
from simcore.games import protocol_of
from simcore.jit import Int8, Int16, Ref, Span, Struct, copy, kernel, overlay, section
from simcore.jit.structs import CACHE_LINE, aligned_zeros
from simcore.notation.completion import position_in
from simcore.notation.description import to_data
from simcore.notation.documents import Data
from simcore.rules.model import Rules
from simcore.simulation.faults import explain_fault
from simcore.simulation.stepper import Stepper

OnAll = Callable[[Callable[[Any], None]], None]  # does some work on each of an arena's shifts


class Slot(Struct):
    """One of the games that go on at once, and what its last step came to."""

    action: int
    number: int
    seat: int  # the learner's
    reward: float
    ended: bool
    cut: bool


class _Shift(Struct):
    """The slots that one thread sees to."""

    encoder: Ref[Encoder]
    room: Span[Int8]
    stride: int
    slots: Span[Slot]
    last_observations: Span[Int16]  # of the games that have just ended
    opponents: Ref[Chooser]
    adviser: Ref[Chooser]
    memories: Span[int]  # for each slot, the adviser's
    seed: int
    first: int
    end: int
    current: int


@kernel
def _game_at(shift: _Shift, index: int) -> BaseState:
    shift.current = index
    return overlay(BaseState, section(shift.room, index * shift.stride, shift.stride))


@kernel
def _play_on(shift: _Shift, game: BaseState, index: int) -> None:
    seat = shift.slots[index].seat
    play_on(shift.encoder.steps, game, 1 << seat)
    encode(shift.encoder, game, seat, index)


@kernel
def _begin(shift: _Shift, game: BaseState, index: int) -> None:
    slot, encoder = shift.slots[index], shift.encoder
    slot.seat = (index + slot.number // len(shift.slots)) % game.players
    for seat in range(game.players):
        adopt(game.views[seat], shift.opponents)
        forget(game.views[seat])
    begin_game(encoder.steps, game, shift.seed, slot.number)
    _play_on(shift, game, index)
    if game.choice == GAME_OVER:  # before the learner's first turn: action 0 collects the result
        encoder.masks[index * encoder.actions] = True


@kernel
def _reset(shift: _Shift) -> None:
    for index in range(shift.first, shift.end):
        _begin(shift, _game_at(shift, index), index)


@kernel
def _step(shift: _Shift) -> None:
    encoder = shift.encoder
    for index in range(shift.first, shift.end):
        game, slot = _game_at(shift, index), shift.slots[index]
        if game.choice != GAME_OVER:
            stream = game.views[slot.seat].stream
            stream.state = next_word(stream)  # so that the next suggestion has other rolls
            make_move(encoder.steps, game, move_for(encoder, game, slot.action))
        _play_on(shift, game, index)
        is_done, slot.reward = game.choice == GAME_OVER, 0.0
        slot.ended, slot.cut = is_done and game.finished, is_done and not game.finished
        if is_done:
            slot.reward = share_of_win(game, slot.seat)
            start, width = index * encoder.width, encoder.width
            copy(
                section(shift.last_observations, start, width),
                section(encoder.observations, start, width),
            )
            slot.number += len(shift.slots)
            _begin(shift, game, index)


@kernel
def _suggest(shift: _Shift) -> None:
    size = shift.adviser.memory
    for index in range(shift.first, shift.end):
        game, slot = _game_at(shift, index), shift.slots[index]
        view, slot.action = game.views[game.seat], 0
        if game.choice != GAME_OVER:
            memory, rolls = view.memory, view.stream.state
            adopt(view, shift.adviser)
            view.memory = section(shift.memories, index * size, size)
            slot.action = action_for(shift.encoder, game, ask(view, game.choice))
            view.memory, view.stream.state = memory, rolls


@dataclass
class _Adviser:
    """It remembers only those of its suggestions that were played."""

    policy: Chooser
    memories: np.ndarray
    pending: np.ndarray  # what they will be if so
    suggested: np.ndarray

    @property
    def arrays(self) -> list[np.ndarray]:
        return [self.memories, self.pending, self.suggested]


@dataclass(frozen=True)
class SavedArena:
    """All that changes in an arena, with no address in it."""

    seed: int
    positions: list[Data]
    arrays: list[np.ndarray]
    advisers: dict[PolicySpec, list[np.ndarray]]


class Arena:
    def __init__(
        self,
        rules: Rules,
        players: int,
        count: int,
        opponents: PolicySpec,
        threads: int,
        stop: np.ndarray,
    ) -> None:
        self._rules, self._players, self._opponents, self._stop = rules, players, opponents, stop
        self.rows, self.slots = Rows(rules, players, count), Slot.array(count)
        self.last_observations = np.zeros_like(self.rows.observations)
        self._advisers: dict[PolicySpec, _Adviser] = {}
        self._compiled = compiled = compile_policy(opponents, rules, players, stop)
        self._lay_out(count, compiled.memory)
        edges = np.linspace(0, count, min(threads, count) + 1).astype(int)
        self.shifts = [
            _Shift(
                encoder=self.rows.encoder(),
                room=self._room.ravel(),
                stride=self._room.shape[1],
                slots=self.slots,
                last_observations=self.last_observations.ravel(),
                opponents=compiled,
                first=first,
                end=end,
            )
            for first, end in itertools.pairwise(edges)
        ]

    def _lay_out(self, count: int, memory: int) -> None:
        game = self._pattern = unlogged_game(protocol_of(self._rules), self._rules, self._players)
        stride = -(-game.size // CACHE_LINE) * CACHE_LINE
        self._room = aligned_zeros(count * stride, np.int8).reshape(count, stride)
        self._memories = np.zeros((count, self._players, memory), np.int64)
        for index in range(count):
            self._put(game, index)

    def _put(self, game: Any, index: int) -> None:
        if self._memories.size:
            for view, own in zip(game.views, self._memories[index], strict=True):
                view.memory = own
        ctypes.memmove(self._room[index].ctypes.data, game._address, game.size)

    @property
    def _arrays(self) -> list[np.ndarray]:
        return [self.slots, self._memories, self.rows.observations, self.rows.masks]

    def saved(self, with_games: bool) -> SavedArena:
        games = map(self._stepper_at, range(len(self.slots) if with_games else 0))
        return SavedArena(
            self.shifts[0].seed,
            [to_data(self._rules, stepper.game) for stepper in games],
            [array.copy() for array in self._arrays],
            {spec: [a.copy() for a in each.arrays] for spec, each in self._advisers.items()},
        )

    def restore(self, saved: SavedArena) -> None:
        self.number_games(saved.seed, 0)
        arrays = list(zip(self._arrays, saved.arrays, strict=True))
        for spec, remembered in saved.advisers.items():
            arrays += zip(self._adviser_for(spec).arrays, remembered, strict=True)
        for own, given in arrays:
            own[:] = given
        for index, position in enumerate(saved.positions):
            stepper = Stepper.at(position_in(position, self._rules), self._rules)
            for view in stepper.game.views:
                adopt(view, self._compiled)
            self._put(stepper.game, index)
            self._restored_from = stepper  # the games point to its tables

    def number_games(self, seed: int, first: int) -> None:
        self.slots["number"] = first + np.arange(len(self.slots))
        for shift in self.shifts:
            shift.seed = seed
        self._advisers.clear()

    def _renew_observations(self) -> None:
        """So that the last ones can be handed out without a copy."""
        self.rows.observations = np.empty_like(self.rows.observations)
        for shift in self.shifts:
            shift.encoder.observations = self.rows.observations.ravel()

    def reset(self, on_all: OnAll) -> None:
        self._renew_observations()
        on_all(functools.partial(self._run, _reset, self._opponents))

    def step(self, actions: np.ndarray, on_all: OnAll) -> None:
        self.slots["action"] = actions
        self._renew_observations()
        on_all(functools.partial(self._run, _step, self._opponents))
        for adviser in (each for each in self._advisers.values() if each.memories.size):
            played = adviser.suggested == actions
            adviser.memories[played], adviser.suggested[:] = adviser.pending[played], -1
            adviser.memories[self.slots["ended"] | self.slots["cut"]] = 0

    def _adviser_for(self, spec: PolicySpec) -> _Adviser:
        if spec not in self._advisers:
            policy = compile_policy(spec, self._rules, self._players, self._stop)
            memories = np.zeros((len(self.slots), policy.memory), np.int64)
            self._advisers[spec] = _Adviser(
                policy, memories, memories.copy(), np.full(len(memories), -1)
            )
        return self._advisers[spec]

    def suggest(self, spec: PolicySpec, on_all: OnAll) -> np.ndarray:
        adviser = self._adviser_for(spec)
        adviser.pending[:] = adviser.memories
        for shift in self.shifts:
            shift.adviser, shift.memories = adviser.policy, adviser.pending.ravel()
        on_all(functools.partial(self._run, _suggest, spec))
        adviser.suggested[:] = self.slots["action"]
        return adviser.suggested.copy()

    def _stepper_at(self, index: int) -> Stepper:
        """A copy of one of the games."""
        game = BaseState.from_address(self._room[index].ctypes.data)
        return Stepper(self._rules, self._players).holding(game)

    def _run(self, work: Callable[[_Shift], None], policy: PolicySpec, shift: _Shift) -> None:
        try:
            work(shift)
        except Exception as error:
            place = f"seed {shift.seed}, game {self.slots['number'][shift.current]}"
            raise explain_fault(error, self._stepper_at(shift.current), policy, place) from None
