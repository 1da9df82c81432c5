"""One game's memory, and the calls that move it on by one decision."""

import ctypes
import functools
from typing import Annotated, Any, Self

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
from simcore.jit import Near, Span, UInt64, call, kernel, scratch
from simcore.jit.kernel import address_of, entry_of
from simcore.jit.structs import CACHE_LINE
from simcore.notation.completion import complete_game, start_of
from simcore.notation.moves import Move
from simcore.notation.notation import notation_of
from simcore.notation.position import Position
from simcore.rules.model import Rules
from simcore.tips.facts import CompiledFact, value_of
from simcore.tips.tip import facts_of

_USUAL_MOVES, _UNLISTED = 64, -1
_MOST_ROWS = 512  # that follow from one move. A deal has the most


class _Steps(Steps):
    """The head of one block of memory, in which the game follows."""

    count: int  # of the legal moves
    codes: Annotated[Span[int], _USUAL_MOVES]  # the first of them
    game: Near[BaseState]


_GAME_START = -(-_Steps.dtype.itemsize // CACHE_LINE) * CACHE_LINE
_COUNT, _CODES = (_Steps.fields[name][0] // 8 for name in ("count", "codes"))  # in words


@kernel
def _list_into(steps: _Steps, moves: Moves) -> int:
    game, moves.count = steps.game, 0
    if game.choice != GAME_OVER:
        call(steps.list_moves, game.views[game.seat], game.choice, moves)
    return moves.count


@kernel
def _list(steps: _Steps) -> None:
    moves = scratch(Moves)
    moves.codes = steps.codes
    steps.count = _list_into(steps, moves)


@kernel
def _begin(steps: _Steps, start: Start, key: UInt64) -> None:
    steps.game.key = key
    begin_from(steps, steps.game, start)
    rekey(steps.game, steps.game.players, key)


@kernel
def _settle(steps: _Steps) -> None:
    """Go on to the next decision, past the end of a round if need be."""
    play_on(steps, steps.game, ALL_SEATS)
    _list(steps)


@kernel
def _score(steps: _Steps) -> None:
    steps.game.choice = ROUND_OVER
    play_on(steps, steps.game, ALL_SEATS, 0)


@kernel
def _play(steps: _Steps, random: CompiledPolicy, move: int, rolls: int) -> None:
    game = steps.game
    if rolls:  # a seat's stream moves on as if `random` had chosen, so that it never repeats itself
        game.views[game.seat].choice = game.choice
        run_closure(game.views[game.seat], random.closures[game.choice])
    make_move(steps, game, move)
    _settle(steps)


@kernel
def _redeal(steps: _Steps, redeal: int, seat: int, key: UInt64) -> None:
    steps.game.choice, steps.count = call(redeal, steps.game, seat, key), _UNLISTED


@kernel
def _ask(view: BaseView, policy: CompiledPolicy, choice: int) -> int:
    return ask_instead(view, policy, view.memory, choice)


class _Kind:
    """What all games of some rules and players share. It keeps alive all that they point to."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.protocol, self.notation = protocol_of(rules), notation_of(rules)
        self.first = unlogged_game(self.protocol, rules, players)
        self.size: int = self.first.size
        steps = {name: getattr(steps_of(self.protocol), name) for name in Steps.fields}
        head = _Steps(count=_UNLISTED, game=_GAME_START - _Steps.fields["game"][0], **steps)
        self.block = head.as_array().tobytes().ljust(_GAME_START, b"\0")
        self.block += ctypes.string_at(self.first._address, self.size)
        self.known_moves: list[dict[int, Move]] = [{} for _ in self.protocol.choices]

    @functools.cached_property
    def random(self) -> CompiledPolicy:
        return shared_policy("random", self.rules)

    @functools.cached_property
    def play(self) -> Any:
        return entry_of(_play, _Steps, CompiledPolicy, int, int)

    @functools.cached_property
    def make_move(self) -> Any:
        return entry_of(make_move, _Steps, BaseState, int)

    @functools.cached_property
    def redeal(self) -> int:
        return address_of(self.protocol.redeal, self.protocol.state, int, UInt64)


_kind_of = functools.lru_cache(maxsize=64)(_Kind)


class Stepper:
    """A kernel that is called through `entry_of` takes it as its `_Steps`."""

    def __init__(self, rules: Rules, players: int) -> None:
        kind = _kind_of(rules, players)
        self._fill(kind, kind.block)

    def _fill(self, kind: _Kind, source: bytes | int) -> Self:
        """A search tree keeps millions, so it takes only the room that these rules need."""
        self._kind, self.rules, self.players = kind, kind.rules, kind.players
        self.protocol, memory = kind.protocol, bytearray(len(kind.block) + CACHE_LINE)
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        skipped = -address % CACHE_LINE
        self._address, self._game_address = address + skipped, address + skipped + _GAME_START
        ctypes.memmove(self._address, source, len(kind.block))
        self._words = memoryview(memory)[skipped : skipped + len(kind.block)].cast("q")
        self.pending = self._words[_GAME_START // 8 :][:2]  # the seat and the choice
        return self

    @functools.cached_property
    def game(self) -> Any:
        return self.protocol.state.from_address(self._game_address, (self._words, self._kind))

    @classmethod
    def begun(cls, rules: Rules, start: Start, players: int, key: int = 0) -> Self:
        """Before the deal."""
        stepper = cls(rules, players)
        entry_of(_begin, _Steps, Start, UInt64)(stepper, start, key)
        return stepper

    @classmethod
    def dealt(cls, rules: Rules, players: int, key: int) -> Self:
        stepper = cls.begun(rules, Start(), players, key)
        entry_of(_settle, _Steps)(stepper)
        return stepper

    @classmethod
    def at(cls, position: Position, rules: Rules) -> Self:
        start = start_of(position, rules)
        stepper = cls.begun(rules, start, len(position.seats), position.engine.key)
        complete_game(position, rules, stepper.game)
        return stepper

    def holding(self, game: Any) -> Self:
        """Take on a copy of a state, which logs nothing."""
        self.restore(game._address)
        self.game.log, self.game.recording = NO_LOG, False
        return self

    def saved(self) -> bytes:
        """Good for `restore`, in this process."""
        return ctypes.string_at(self._game_address, self._kind.size)

    def restore(self, source: bytes | int) -> None:
        ctypes.memmove(self._game_address, source, self._kind.size)
        self._words[_COUNT] = _UNLISTED

    def copy(self) -> "Stepper":
        return object.__new__(Stepper)._fill(self._kind, self._address)

    @functools.cached_property
    def _twin(self) -> "Stepper":
        return self.copy()

    def scratch_copy(self) -> "Stepper":
        """Good until the next one."""
        self._twin.restore(self._game_address)
        return self._twin

    def play(self, move: int, rolls: bool) -> None:
        self._kind.play(self, self._kind.random, move, rolls)

    def score_round(self) -> None:
        """And deal no other."""
        entry_of(_score, _Steps)(self)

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
        self._kind.make_move(twin, twin.game, move)
        return twin.game

    def apply(self, move: int) -> np.ndarray:
        """Make a move, and stop there even if it ends the round. Returns its events."""
        log = Log(events=EventRow.array(_MOST_ROWS))
        self.game.log, self.game.recording = log, True
        self._kind.make_move(self, self.game, move)
        self.game.log, self.game.recording, self._words[_COUNT] = NO_LOG, False, _UNLISTED
        return np.asarray(log.events)[: log.event_count]

    def then(self, move: int) -> "Stepper":
        """A copy of `after`, which can be played on within the round."""
        self.after(move)
        return self._twin.copy()

    def within_stage(self, move: int) -> "Stepper | None":
        """As `then`, if the same seat goes on from there without having learnt anything."""
        if not self.choice.stage:
            return None
        game = self.after(move)
        goes_on = game.seat == self.pending[0] and game.choice >= 0
        goes_on = goes_on and self.choice.leads_on_to(self.protocol.choices[game.choice])
        return self._twin.copy() if goes_on else None

    def log_of(self, move: int) -> tuple[np.ndarray, np.ndarray]:
        """The events and the rounds' rows up to the decision after a move, hidden cards too."""
        log = Log(events=EventRow.array(_MOST_ROWS), rounds=RoundRow.array(_MOST_ROWS))
        twin = self.scratch_copy()
        twin.game.log, twin.game.recording = log, True
        twin.play(move, False)
        return np.asarray(log.events)[: log.event_count], np.asarray(log.rounds)[: log.round_count]

    def redeal(self, seat: int, key: int) -> None:
        entry_of(_redeal, _Steps, int, int, UInt64)(self, self._kind.redeal, seat, key)

    def codes(self) -> list[int]:
        """Of the legal moves."""
        if self._words[_COUNT] == _UNLISTED:
            entry_of(_list, _Steps)(self)
        if (count := self._words[_COUNT]) <= _USUAL_MOVES:
            return self._words[_CODES : _CODES + count].tolist()
        entry_of(_list_into, _Steps, Moves)(self, Moves(codes=(codes := np.zeros(count, np.int64))))
        return list(codes.tolist())

    @property
    def choice(self) -> Choice:
        """The one that is pending."""
        return self.protocol.choices[self.pending[1]]

    def move_of(self, code: int) -> Move:
        choice, after = self.protocol.choices[self.pending[1]], functools.partial(self.after, code)
        move = self._kind.notation.move_of(self.rules, choice, code, self.game, after)
        move.code = code
        return move

    def legal_moves(self) -> list[Move]:
        if not (codes := self.codes()):
            return []
        if self.protocol.choices[self.pending[1]].is_situational:  # two layouts may lay alike
            return list(dict.fromkeys(map(self.move_of, codes)))
        known = self._kind.known_moves[self.pending[1]]
        return [known.get(code) or known.setdefault(code, self.move_of(code)) for code in codes]
