"""One game's memory, and the calls that move it on by one decision."""

import ctypes
import functools
from typing import Annotated, Any

import numpy as np

from simcore.engine.protocol import GAME_OVER, ROUND_OVER, Moves
from simcore.engine.records import EventRow, Log
from simcore.engine.seat import MAX_CHOICES
from simcore.engine.state import BaseState, Start, rekey
from simcore.jit import Ref, Span, UInt64, call, kernel
from simcore.jit.kernel import address_of, entry_of
from simcore.play.family import Family
from simcore.play.steps import NO_LOG, Steps, make_move, next_round, steps_of, unlogged_game

_USUAL_MOVES = 64
_MOST_EVENTS = 256  # a deal has the most


class _Steps(Steps):
    game: Ref[BaseState]
    moves: Moves
    at_random: Annotated[Span[int], MAX_CHOICES]


@kernel
def _list(steps: _Steps) -> int:
    steps.moves.count = 0
    if steps.game.choice != GAME_OVER:
        call(steps.list_moves, steps.game, steps.moves)
    return steps.moves.count


@kernel
def _begin(steps: _Steps, start: Start, key: UInt64) -> None:
    game = steps.game
    game.key = key
    call(steps.begin, game, start)
    rekey(game, game.players, key)


@kernel
def _settle(steps: _Steps, choice: int) -> int:
    """Go on to the next decision, past the end of a round if need be."""
    steps.game.choice = choice
    while steps.game.choice == ROUND_OVER:
        next_round(steps, steps.game)
    return _list(steps)


@kernel
def _deal(steps: _Steps) -> int:
    return _settle(steps, call(steps.deal, steps.game))


@kernel
def _play(steps: _Steps, move: int, rolls: int) -> int:
    game = steps.game
    if rolls:  # a seat's stream moves on as if `random` had chosen, so that it never repeats itself
        call(steps.at_random[game.choice], game.views[game.seat])
    return _settle(steps, call(steps.apply, game, game.choice, move))


@kernel
def _apply(steps: _Steps, move: int) -> None:
    make_move(steps, steps.game, move)


@functools.lru_cache(maxsize=64)
def _pattern(family: Family, players: int) -> tuple[Any, _Steps]:
    """What every game of a kind is copied from. It keeps alive all that they point to."""
    game, protocol = unlogged_game(family, players), family.protocol
    steps = _Steps(**{name: getattr(steps_of(protocol), name) for name in Steps.fields})
    steps.at_random = [
        address_of(family.ways[c]["random"], protocol.view) for c in protocol.choices
    ]
    return game, steps


class Stepper:
    def __init__(self, family: Family, players: int) -> None:
        self.family, self.players = family, players
        self.game: Any = family.protocol.state()
        self._pattern, steps = _pattern(family, players)
        self._size = self._pattern.size
        self._take_over(self._pattern)
        self._steps = _Steps.at(steps.as_array().copy())
        self._steps.game = self.game
        self._make_room(_USUAL_MOVES)
        self._count: int | None = None
        self._play = entry_of(_play, _Steps, int, int)
        self.pending = self.game.as_array().view(np.int64)[:2].data  # the seat and the choice

    def _take_over(self, game: Any) -> None:
        ctypes.memmove(self.game._address, game._address, self._size)

    def _make_room(self, moves: int) -> None:
        self._steps.moves.codes = codes = np.zeros(moves, np.int64)
        self._codes = codes.data

    def holding(self, game: Any) -> "Stepper":
        """Take on a copy of a state, which logs nothing."""
        self._take_over(game)
        self.game.log, self.game.recording = NO_LOG, False
        return self

    def copy(self) -> "Stepper":
        twin = Stepper(self.family, self.players).holding(self.game)
        twin._pattern = self._pattern
        return twin

    @functools.cached_property
    def _twin(self) -> "Stepper":
        return self.copy()

    def scratch_copy(self) -> "Stepper":
        """Good until the next one."""
        self._twin._take_over(self.game)
        return self._twin

    def begin(self, start: Start, key: int) -> None:
        entry_of(_begin, _Steps, Start, UInt64)(self._steps, start, key)

    def deal(self) -> None:
        self._count = entry_of(_deal, _Steps)(self._steps)

    def play(self, move: int, rolls: bool) -> None:
        self._count = self._play(self._steps, move, rolls)

    def after(self, move: int) -> Any:
        """A scratch state just after a move, even if that ends the round."""
        twin = self.scratch_copy()
        entry_of(_apply, _Steps, int)(twin._steps, move)
        return twin.game

    def then(self, move: int) -> "Stepper":
        """A copy of `after`, which can be played on within the round."""
        return self.copy().holding(self.after(move))

    def events_of(self, move: int) -> np.ndarray:
        """Those that a move would log, up to the next decision."""
        twin, log = self.scratch_copy(), Log(events=EventRow.array(_MOST_EVENTS))
        twin.game.log, twin.game.recording = log, True
        twin.play(move, False)
        return np.asarray(log.events)[: log.event_count]

    def redeal(self, seat: int, key: int) -> None:
        protocol = self.family.protocol
        redeal = entry_of(protocol.redeal, protocol.state, int, UInt64)
        self.game.choice, self._count = redeal(self.game, seat, key), None

    def moves(self) -> list[int]:
        while self._count is None or self._count > len(self._codes):
            self._make_room(max(self._count or 0, len(self._codes)))
            self._count = entry_of(_list, _Steps)(self._steps)
        return self._codes[: self._count].tolist()
