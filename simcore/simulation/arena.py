"""A learner in each of many games. Each game waits for its move, and plays on until the next."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySpec
from simcore.encoding.encoder import Encoder, Rows, action_for, encode_seat, move_for
from simcore.engine.protocol import BETWEEN_ROUNDS, GAME_OVER
from simcore.engine.seat import DEFERRED, UNANSWERED, Chooser, adopt, ask, forget
from simcore.engine.state import BaseState
from simcore.engine.steps import begin_game, make_move, play_on
from simcore.engine.streams import next_word
from simcore.jit import Ref, Span, Struct, kernel, section
from simcore.limits import MAX_PLAYERS
from simcore.notation.completion import position_in
from simcore.notation.description import to_data
from simcore.notation.documents import Data
from simcore.rules.model import Rules
from simcore.simulation.hall import Games, Hall, awaits_agent, game_at, make_agents_move
from simcore.simulation.rewards import Reward, reward_for, value_of
from simcore.simulation.stepper import Stepper

OnAll = Callable[[Callable[[Any], None]], None]  # does some work on each of an arena's shifts


class Slot(Struct):
    """One of the games that go on at once, and what its last step came to."""

    seed: int
    number: int
    seat: int  # the learner's
    action: int
    worth: float  # of its game to the learner, as the last round ended
    paid: float  # what of that it has been given, or began with
    reward: float
    ended: bool
    cut: bool
    is_new: bool  # its game is to be begun


class _Shift(Struct):
    """The slots that one thread sees to."""

    games: Games
    encoder: Ref[Encoder]
    slots: Span[Slot]
    opponents: Annotated[Span[Ref[Chooser]], MAX_PLAYERS]  # by their distance from the learner
    reward: Ref[Reward]
    adviser: Ref[Chooser]
    memories: Span[int]  # for each slot, the adviser's
    first: int
    end: int


@kernel
def _play_on(shift: _Shift, game: BaseState, index: int) -> None:
    slot, encoder = shift.slots[index], shift.encoder
    while True:
        play_on(shift.games.steps, game, 1 << slot.seat, game.round + 1)
        if game.choice < 0:
            slot.worth = value_of(shift.reward, game, slot.seat)
        if game.choice != BETWEEN_ROUNDS:
            break
    if not awaits_agent(game):
        encode_seat(encoder, game, slot.seat, index)
        encoder.masks[index * encoder.actions] |= game.choice == GAME_OVER  # so that one is legal
        slot.ended = game.choice == GAME_OVER and game.finished
        slot.cut = game.choice == GAME_OVER and not game.finished


@kernel
def _begin(shift: _Shift) -> None:
    for index in range(shift.first, shift.end):
        slot = shift.slots[index]
        if slot.is_new:
            game = game_at(shift.games, index)
            slot.seat = (index + slot.number // len(shift.slots)) % game.players
            for seat in range(game.players):
                adopt(game.views[seat], shift.opponents[(seat - slot.seat) % game.players])
                forget(game.views[seat])
            begin_game(shift.games.steps, game, slot.seed, slot.number)
            slot.worth = slot.paid = value_of(shift.reward, game, slot.seat)
            _play_on(shift, game, index)


@kernel
def _step(shift: _Shift) -> None:
    for index in range(shift.first, shift.end):
        game, slot = game_at(shift.games, index), shift.slots[index]
        if game.choice != GAME_OVER:
            view = game.views[slot.seat]
            view.stream.state = next_word(view.stream)  # so that the next suggestion rolls anew
            move = move_for(shift.encoder, view, game.choice, slot.action)
            make_move(shift.games.steps, game, move)
        _play_on(shift, game, index)


@kernel
def _resume(shift: _Shift) -> None:
    for index in range(shift.first, shift.end):
        if make_agents_move(shift.games, index):
            _play_on(shift, game_at(shift.games, index), index)


@kernel
def _suggest(shift: _Shift) -> None:
    size = shift.adviser.memory
    for index in range(shift.first, shift.end):
        game, slot = game_at(shift.games, index), shift.slots[index]
        view, slot.action = game.views[game.seat], 0
        if game.choice != GAME_OVER:
            memory, rolls = view.memory, view.stream.state
            adopt(view, shift.adviser)
            view.memory = section(shift.memories, index * size, size)
            slot.action = ask(view, game.choice)
            if slot.action == DEFERRED:
                encode_seat(shift.encoder, game, slot.seat, index)
            else:
                slot.action = action_for(shift.encoder, view, game.choice, slot.action)
            view.memory, view.stream.state, view.answer = memory, rolls, UNANSWERED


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

    positions: list[Data]
    arrays: list[np.ndarray]
    advisers: dict[PolicySpec, list[np.ndarray]]


class Arena:
    """The opponents are in playing order from the learner. A game that is over stays so."""

    def __init__(
        self,
        rules: Rules,
        count: int,
        opponents: Sequence[PolicySpec],
        pays_chances: bool,
        threads: int,
    ) -> None:
        players, self._stop = len(opponents) + 1, np.zeros(1, bool)
        self.rows, self.slots = Rows(rules, players, count), Slot.array(count)
        self._hall = Hall(rules, players, count, opponents, self._stop, self.place_of)
        self._hall.clear()
        self._seated = [self._hall.choosers[spec] for spec in (opponents[0], *opponents)]
        self._advisers: dict[PolicySpec, _Adviser] = {}
        reward = reward_for(rules, players, pays_chances, self._stop)
        edges = np.linspace(0, count, min(threads, count) + 1).astype(int)
        self.shifts = [
            _Shift(
                games=self._hall.games(),
                encoder=self.rows.encoder(),
                slots=self.slots,
                opponents=[chooser._address for chooser in self._seated],
                reward=reward,
                first=first,
                end=end,
            )
            for first, end in itertools.pairwise(edges)
        ]

    def place_of(self, index: int) -> str:
        return f"seed {self.slots['seed'][index]}, game {self.slots['number'][index]}"

    @property
    def _arrays(self) -> list[np.ndarray]:
        return [self.slots, self._hall.memories, self.rows.observations, self.rows.masks]

    def position_at(self, index: int) -> Stepper:
        return self._hall.stepper_at(index)

    def saved(self, with_games: bool) -> SavedArena:
        games = map(self.position_at, range(len(self.slots) if with_games else 0))
        return SavedArena(
            [to_data(stepper.rules, stepper.game) for stepper in games],
            [array.copy() for array in self._arrays],
            {spec: [a.copy() for a in each.arrays] for spec, each in self._advisers.items()},
        )

    def restore(self, saved: SavedArena) -> None:
        arrays, rules = list(zip(self._arrays, saved.arrays, strict=True)), self._hall.rules
        for spec, remembered in saved.advisers.items():
            arrays += zip(self._adviser_for(spec).arrays, remembered, strict=True)
        for own, given in arrays:
            own[:] = given
        for index, position in enumerate(saved.positions):
            stepper = Stepper.at(position_in(position, rules), rules)
            for view in stepper.game.views:
                adopt(view, self._seated[view.seat - self.slots["seat"][index]])
            self._hall.put(stepper.game, index)
            self._restored_from = stepper  # the games point to its tables

    def _use_observations(self, observations: np.ndarray) -> None:
        """A new array, so that the last can be handed out without a copy."""
        self.rows.observations = observations
        for shift in self.shifts:
            shift.encoder.observations = observations.ravel()

    def begin(self, which: np.ndarray, on_all: OnAll, in_place: bool = False) -> None:
        """The games that these slots are numbered for."""
        self.slots["is_new"] = which
        if which.all():  # an error may have left some waiting for an agent
            self._hall.clear()
        if not in_place:
            self._use_observations(self.rows.observations.copy())
        for adviser in self._advisers.values():
            adviser.memories[which], adviser.suggested[which] = 0, -1
        self._settle(_begin, on_all)
        # One that is over before the learner's first turn ends with its first step.
        self.slots["ended"][which] = self.slots["cut"][which] = False

    def step(self, actions: np.ndarray, on_all: OnAll) -> None:
        slots = self.slots
        slots["action"] = actions
        self._use_observations(np.empty_like(self.rows.observations))
        self._settle(_step, on_all)
        slots["reward"], slots["paid"] = slots["worth"] - slots["paid"], slots["worth"]
        for adviser in (each for each in self._advisers.values() if each.memories.size):
            played = adviser.suggested == actions
            adviser.memories[played], adviser.suggested[:] = adviser.pending[played], -1

    def _settle(self, work: Callable[[_Shift], None], on_all: OnAll) -> None:
        on_all(functools.partial(self._run, work, None))
        while self._hall.ask_agents():
            on_all(functools.partial(self._run, _resume, None))

    def _adviser_for(self, spec: PolicySpec) -> _Adviser:
        if spec not in self._advisers:
            hall = self._hall
            policy = compile_policy(spec, hall.rules, hall.players, self._stop, defers=True)
            memories = np.zeros((len(self.slots), policy.memory), np.int64)
            self._advisers[spec] = _Adviser(
                policy, memories, memories.copy(), np.full(len(memories), -1)
            )
        return self._advisers[spec]

    def suggest(self, spec: PolicySpec, on_all: OnAll) -> np.ndarray:
        adviser = self._adviser_for(spec)
        if spec.agent:  # the user has the last observations, and may have changed them
            self._use_observations(self.rows.observations.copy())
        adviser.pending[:] = adviser.memories
        for shift in self.shifts:
            shift.adviser, shift.memories = adviser.policy, adviser.pending.ravel()
        on_all(functools.partial(self._run, _suggest, spec))
        actions = self.slots["action"].copy()
        if len(games := np.flatnonzero(actions == DEFERRED)):
            observations, masks = self.rows.observations[games], self.rows.masks[games]
            actions[games] = self._hall.actions_of(spec, observations, masks, games)
        adviser.suggested[:] = actions
        return actions

    def _run(self, work: Callable[[_Shift], None], spec: PolicySpec | None, shift: _Shift) -> None:
        try:
            work(shift)
        except Exception as error:
            raise self._hall.fault(error, shift.games, spec) from None
