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
from simcore.engine.state import BaseState
from simcore.engine.steps import begin_game, make_move, play_on
from simcore.engine.streams import next_word
from simcore.engine.view import DEFERRED, UNANSWERED, CompiledPolicy, adopt, ask_instead, forget
from simcore.jit import Ref, Span, Struct, kernel, section
from simcore.limits import MAX_PLAYERS
from simcore.notation.completion import position_in
from simcore.notation.description import to_data
from simcore.notation.documents import Data
from simcore.rules.model import Rules
from simcore.simulation.game_batch import GameBatch, Games, awaits_agent, game_at, make_agents_move
from simcore.simulation.rewards import Reward, reward_for, value_of
from simcore.simulation.stepper import Stepper

OnAll = Callable[[Callable[[Any], None]], None]  # does some work on each shard


class Slot(Struct):
    """One of the games that go on at once, and what its last step came to."""

    seed: int
    number: int
    seat: int  # the learner's
    action: int
    value: float  # of its game to the learner, as the last round ended
    paid: float  # what of that it has been given, or began with
    reward: float
    ended: bool
    cut: bool
    is_new: bool  # its game is to be begun


class _Shard(Struct):
    """The slots that one thread sees to."""

    games: Games
    encoder: Ref[Encoder]
    slots: Span[Slot]
    opponents: Annotated[
        Span[Ref[CompiledPolicy]], MAX_PLAYERS
    ]  # by their distance from the learner
    reward: Ref[Reward]
    adviser: Ref[CompiledPolicy]
    memories: Span[int]  # for each slot, the adviser's
    first: int
    end: int


@kernel
def _play_on(shard: _Shard, game: BaseState, index: int) -> None:
    slot, encoder = shard.slots[index], shard.encoder
    while True:
        play_on(shard.games.steps, game, 1 << slot.seat, game.round + 1)
        if game.choice < 0:
            slot.value = value_of(shard.reward, game, slot.seat)
        if game.choice != BETWEEN_ROUNDS:
            break
    if not awaits_agent(game):
        encode_seat(encoder, game, slot.seat, index)
        encoder.masks[index * encoder.actions] |= game.choice == GAME_OVER  # so that one is legal
        slot.ended = game.choice == GAME_OVER and game.finished
        slot.cut = game.choice == GAME_OVER and not game.finished


@kernel
def _begin(shard: _Shard) -> None:
    for index in range(shard.first, shard.end):
        slot = shard.slots[index]
        if slot.is_new:
            game = game_at(shard.games, index)
            slot.seat = (index + slot.number // len(shard.slots)) % game.players
            for seat in range(game.players):
                adopt(game.views[seat], shard.opponents[(seat - slot.seat) % game.players])
                forget(game.views[seat])
            begin_game(shard.games.steps, game, slot.seed, slot.number)
            slot.value = slot.paid = value_of(shard.reward, game, slot.seat)
            _play_on(shard, game, index)


@kernel
def _step(shard: _Shard) -> None:
    for index in range(shard.first, shard.end):
        game, slot = game_at(shard.games, index), shard.slots[index]
        if game.choice != GAME_OVER:
            view = game.views[slot.seat]
            view.stream.state = next_word(view.stream)  # so that the next suggestion rolls anew
            move = move_for(shard.encoder, view, game.choice, slot.action)
            make_move(shard.games.steps, game, move)
        _play_on(shard, game, index)


@kernel
def _resume(shard: _Shard) -> None:
    for index in range(shard.first, shard.end):
        if make_agents_move(shard.games, index):
            _play_on(shard, game_at(shard.games, index), index)


@kernel
def _suggest(shard: _Shard) -> None:
    size = shard.adviser.memory
    for index in range(shard.first, shard.end):
        game, slot = game_at(shard.games, index), shard.slots[index]
        view, slot.action = game.views[game.seat], 0
        if game.choice != GAME_OVER:
            memory, rolls = section(shard.memories, index * size, size), view.stream.state
            slot.action = ask_instead(view, shard.adviser, memory, game.choice)
            if slot.action == DEFERRED:
                encode_seat(shard.encoder, game, slot.seat, index)
            else:
                slot.action = action_for(shard.encoder, view, game.choice, slot.action)
            view.stream.state, view.answer = rolls, UNANSWERED


@dataclass
class _Adviser:
    """It remembers only those of its suggestions that were played."""

    policy: CompiledPolicy
    memories: np.ndarray
    pending: np.ndarray  # what they will be if so
    suggested: np.ndarray

    @property
    def arrays(self) -> list[np.ndarray]:
        return [self.memories, self.pending, self.suggested]


@dataclass(frozen=True)
class SavedGames:
    """All that changes in a `VectorGame`, with no address in it."""

    positions: list[Data]
    arrays: list[np.ndarray]
    advisers: dict[PolicySpec, list[np.ndarray]]


class VectorGame:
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
        self._batch = GameBatch(rules, players, count, opponents, self._stop, self.place_of)
        self._batch.clear()
        self._seated = [self._batch.compiled[spec] for spec in (opponents[0], *opponents)]
        self._advisers: dict[PolicySpec, _Adviser] = {}
        reward = reward_for(rules, players, pays_chances, self._stop)
        edges = np.linspace(0, count, min(threads, count) + 1).astype(int)
        self.shards = [
            _Shard(
                games=self._batch.games(),
                encoder=self.rows.encoder(),
                slots=self.slots,
                opponents=[policy._address for policy in self._seated],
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
        return [self.slots, self._batch.memories, self.rows.observations, self.rows.masks]

    def position_at(self, index: int) -> Stepper:
        return self._batch.stepper_at(index)

    def saved(self, with_games: bool) -> SavedGames:
        games = map(self.position_at, range(len(self.slots) if with_games else 0))
        return SavedGames(
            [to_data(stepper.rules, stepper.game) for stepper in games],
            [array.copy() for array in self._arrays],
            {spec: [a.copy() for a in each.arrays] for spec, each in self._advisers.items()},
        )

    def restore(self, saved: SavedGames) -> None:
        arrays, rules = list(zip(self._arrays, saved.arrays, strict=True)), self._batch.rules
        for spec, remembered in saved.advisers.items():
            arrays += zip(self._adviser_for(spec).arrays, remembered, strict=True)
        for own, given in arrays:
            own[:] = given
        for index, position in enumerate(saved.positions):
            stepper = Stepper.at(position_in(position, rules), rules)
            for view in stepper.game.views:
                adopt(view, self._seated[view.seat - self.slots["seat"][index]])
            self._batch.put(stepper.game, index)
            self._restored_from = stepper  # the games point to its tables

    def _use_observations(self, observations: np.ndarray) -> None:
        """A new array, so that the last can be handed out without a copy."""
        self.rows.observations = observations
        for shard in self.shards:
            shard.encoder.observations = observations.ravel()

    def begin(self, which: np.ndarray, on_all: OnAll, in_place: bool = False) -> None:
        """The games that these slots are numbered for."""
        self.slots["is_new"] = which
        if which.all():  # an error may have left some waiting for an agent
            self._batch.clear()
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
        slots["reward"], slots["paid"] = slots["value"] - slots["paid"], slots["value"]
        for adviser in (each for each in self._advisers.values() if each.memories.size):
            played = adviser.suggested == actions
            adviser.memories[played], adviser.suggested[:] = adviser.pending[played], -1

    def _settle(self, work: Callable[[_Shard], None], on_all: OnAll) -> None:
        on_all(functools.partial(self._run, work, None))
        while self._batch.ask_agents():
            on_all(functools.partial(self._run, _resume, None))

    def _adviser_for(self, spec: PolicySpec) -> _Adviser:
        if spec not in self._advisers:
            batch = self._batch
            policy = compile_policy(spec, batch.rules, batch.players, self._stop, defers=True)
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
        for shard in self.shards:
            shard.adviser, shard.memories = adviser.policy, adviser.pending.ravel()
        on_all(functools.partial(self._run, _suggest, spec))
        actions = self.slots["action"].copy()
        if len(games := np.flatnonzero(actions == DEFERRED)):
            observations, masks = self.rows.observations[games], self.rows.masks[games]
            actions[games] = self._batch.actions_of(spec, observations, masks, games)
        adviser.suggested[:] = actions
        return actions

    def _run(self, work: Callable[[_Shard], None], spec: PolicySpec | None, shard: _Shard) -> None:
        try:
            work(shard)
        except Exception as error:
            raise self._batch.fault(error, shard.games, spec) from None
