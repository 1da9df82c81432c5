"""One game's memory, and the calls that move it on by one decision."""

import ctypes
import functools
from typing import Any, Self

import numpy as np

from simcore.catalog.assembly import shared_policy
from simcore.engine.choices import Choice
from simcore.engine.log import EventRow, Log, RoundRow
from simcore.engine.protocol import GAME_OVER, ROUND_OVER, Moves
from simcore.engine.state import BaseState, Start, rekey
from simcore.engine.steps import (
    ALL_SEATS,
    NO_LOG,
    Steps,
    begin_from,
    make_move,
    play_on,
    steps_of,
    unlogged_game,
)
from simcore.engine.view import BaseView, CompiledPolicy, ask_instead, run_closure
from simcore.games import protocol_of
from simcore.jit import Ref, UInt64, call, kernel
from simcore.jit.kernel import entry_of
from simcore.notation.completion import complete_game, start_of
from simcore.notation.moves import Move
from simcore.notation.notation import notation_of
from simcore.notation.position import Position
from simcore.rules.model import Rules
from simcore.tips.facts import CompiledFact, value_of
from simcore.tips.tip import facts_of

_USUAL_MOVES = 64
_MOST_ROWS = 512  # that follow from one move. A deal has the most


class _Steps(Steps):
    game: Ref[BaseState]
    moves: Moves
    random: Ref[CompiledPolicy]


@kernel
def _list(steps: _Steps) -> int:
    game, steps.moves.count = steps.game, 0
    if game.choice != GAME_OVER:
        call(steps.list_moves, game.views[game.seat], game.choice, steps.moves)
    return steps.moves.count


@kernel
def _begin(steps: _Steps, start: Start, key: UInt64) -> None:
    steps.game.key = key
    begin_from(steps, steps.game, start)
    rekey(steps.game, steps.game.players, key)


@kernel
def _settle(steps: _Steps) -> int:
    """Go on to the next decision, past the end of a round if need be."""
    play_on(steps, steps.game, ALL_SEATS)
    return _list(steps)


@kernel
def _score(steps: _Steps) -> None:
    steps.game.choice = ROUND_OVER
    play_on(steps, steps.game, ALL_SEATS, 0)


@kernel
def _play(steps: _Steps, move: int, rolls: int) -> int:
    game = steps.game
    if rolls:  # a seat's stream moves on as if `random` had chosen, so that it never repeats itself
        game.views[game.seat].choice = game.choice
        run_closure(game.views[game.seat], steps.random.closures[game.choice])
    make_move(steps, game, move)
    return _settle(steps)


@kernel
def _ask(view: BaseView, policy: CompiledPolicy, choice: int) -> int:
    return ask_instead(view, policy, view.memory, choice)


@functools.lru_cache(maxsize=64)
def _pattern(rules: Rules, players: int) -> tuple[Any, _Steps, list[dict[int, Move]]]:
    """What every game of a kind is copied from, which keeps alive all that they point to."""
    protocol = protocol_of(rules)
    steps = _Steps(**{name: getattr(steps_of(protocol), name) for name in Steps.fields})
    return unlogged_game(protocol, rules, players), steps, [{} for _ in protocol.choices]


class Stepper:
    def __init__(self, rules: Rules, players: int, pattern: Any = None) -> None:
        self.rules, self.players = rules, players
        self.protocol, self._notation = protocol_of(rules), notation_of(rules)
        self._pattern: Any = pattern or _pattern(rules, players)
        first, steps, known = self._pattern
        self._moves_by_choice: list[dict[int, Move]] = known
        self.game: Any = self.protocol.state()
        self._steps, self._size = _Steps.at(steps.as_array().copy()), first.size
        self._steps.game = self.game
        self._make_room(_USUAL_MOVES)
        self.restore(first._address)
        self.pending = self.game.as_array().view(np.int64)[:2].data  # the seat and the choice

    @classmethod
    def begun(cls, rules: Rules, start: Start, players: int, key: int = 0) -> Self:
        """Before the deal."""
        stepper = cls(rules, players)
        entry_of(_begin, _Steps, Start, UInt64)(stepper._steps, start, key)
        return stepper

    @classmethod
    def dealt(cls, rules: Rules, players: int, key: int) -> Self:
        stepper = cls.begun(rules, Start(), players, key)
        stepper._count = entry_of(_settle, _Steps)(stepper._steps)
        return stepper

    @classmethod
    def at(cls, position: Position, rules: Rules) -> Self:
        start = start_of(position, rules)
        stepper = cls.begun(rules, start, len(position.seats), position.engine.key)
        complete_game(position, rules, stepper.game)
        return stepper

    def _make_room(self, moves: int) -> None:
        self._steps.moves.codes = codes = np.zeros(moves, np.int64)
        self._codes = codes.data

    def holding(self, game: Any) -> Self:
        """Take on a copy of a state, which logs nothing."""
        self.restore(game._address)
        self.game.log, self.game.recording = NO_LOG, False
        return self

    def saved(self) -> bytes:
        """Good for `restore`, in this process."""
        return ctypes.string_at(self.game._address, self._size)

    def restore(self, source: bytes | int) -> None:
        ctypes.memmove(self.game._address, source, self._size)
        self._count: int | None = None

    def copy(self) -> "Stepper":
        return Stepper(self.rules, self.players, self._pattern).holding(self.game)

    @functools.cached_property
    def _twin(self) -> "Stepper":
        return self.copy()

    def scratch_copy(self) -> "Stepper":
        """Good until the next one."""
        self._twin.restore(self.game._address)
        return self._twin

    @functools.cached_property
    def _play(self) -> Any:
        self._steps.random = shared_policy("random", self.rules)
        return entry_of(_play, _Steps, int, int)

    def play(self, move: int, rolls: bool) -> None:
        self._count = self._play(self._steps, move, rolls)

    def score_round(self) -> None:
        """And deal no other."""
        entry_of(_score, _Steps)(self._steps)

    def ask(self, policy: CompiledPolicy) -> int:
        """It may move the seat's random stream on."""
        view = self.game.views[self.pending[0]]
        return entry_of(_ask, BaseView, CompiledPolicy, int)(view, policy, self.pending[1])

    def fact(self, name: str, item: int = 0) -> int:
        """Of the position, or of one of its moves by what that names."""
        facts, view = facts_of(self.rules), self.game.views[self.pending[0]]
        fact = facts.of_moves(self.choice.name).get(name) or facts.of_position[name]
        view.choice = self.pending[1]
        return entry_of(value_of, CompiledFact, BaseView, int)(facts.compiled(fact), view, item)

    def after(self, move: int) -> Any:
        """A scratch state just after a move, even if that ends the round."""
        twin = self.scratch_copy()
        entry_of(make_move, _Steps, BaseState, int)(twin._steps, twin.game, move)
        return twin.game

    def apply(self, move: int) -> np.ndarray:
        """Make a move, and stop there even if it ends the round. Returns its events."""
        log = Log(events=EventRow.array(_MOST_ROWS))
        self.game.log, self.game.recording = log, True
        entry_of(make_move, _Steps, BaseState, int)(self._steps, self.game, move)
        self.game.log, self.game.recording, self._count = NO_LOG, False, None
        return np.asarray(log.events)[: log.event_count]

    def then(self, move: int) -> "Stepper":
        """A copy of `after`, which can be played on within the round."""
        return self.copy().holding(self.after(move))

    def within_stage(self, move: int) -> "Stepper | None":
        """As `then`, if the same seat goes on from there without having learnt anything."""
        if not self.choice.stage:
            return None
        game = self.after(move)
        goes_on = game.seat == self.pending[0] and game.choice >= 0
        goes_on = goes_on and self.choice.leads_on_to(self.protocol.choices[game.choice])
        return self.copy().holding(game) if goes_on else None

    def log_of(self, move: int) -> tuple[np.ndarray, np.ndarray]:
        """The events and the rounds' rows up to the decision after a move, hidden cards too."""
        log = Log(events=EventRow.array(_MOST_ROWS), rounds=RoundRow.array(_MOST_ROWS))
        twin = self.scratch_copy()
        twin.game.log, twin.game.recording = log, True
        twin.play(move, False)
        return np.asarray(log.events)[: log.event_count], np.asarray(log.rounds)[: log.round_count]

    def redeal(self, seat: int, key: int) -> None:
        redeal = entry_of(self.protocol.redeal, self.protocol.state, int, UInt64)
        self.game.choice, self._count = redeal(self.game, seat, key), None

    def codes(self) -> list[int]:
        """Of the legal moves."""
        while self._count is None or self._count > len(self._codes):
            self._make_room(max(self._count or 0, len(self._codes)))
            self._count = entry_of(_list, _Steps)(self._steps)
        return self._codes[: self._count].tolist()

    @property
    def choice(self) -> Choice:
        """The one that is pending."""
        return self.protocol.choices[self.pending[1]]

    def move_of(self, code: int) -> Move:
        choice, after = self.protocol.choices[self.pending[1]], functools.partial(self.after, code)
        move = self._notation.move_of(self.rules, choice, code, self.game, after)
        move.code = code
        return move

    def legal_moves(self) -> list[Move]:
        if not (codes := self.codes()):
            return []
        if self.protocol.choices[self.pending[1]].is_situational:  # two layouts may lay alike
            return list(dict.fromkeys(map(self.move_of, codes)))
        known = self._moves_by_choice[self.pending[1]]
        return [known.get(code) or known.setdefault(code, self.move_of(code)) for code in codes]
