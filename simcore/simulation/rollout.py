"""Play many deals at once for the sake of an agent, and keep their moves as a script.

The simulator then follows the script one game after another, and so logs them like any others.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from simcore.catalog.spec import PolicySpec
from simcore.engine.log import Log
from simcore.engine.protocol import GAME_OVER
from simcore.engine.steps import NO_SEATS, begin_from, play_on
from simcore.engine.view import MAX_CHOICES, BaseView, CompiledPolicy
from simcore.games import protocol_of
from simcore.jit import Int32, Ref, Span, Struct, kernel, overlay
from simcore.jit.kernel import address_of
from simcore.rules.model import Rules
from simcore.simulation.chunk import MOST_MOVES_IN_GAME, Chunk, seat_lineup
from simcore.simulation.game_batch import GameBatch, Games, awaits_agent, game_at, make_agents_move

_MOST_MOVES = 20_000_000  # in a script: fewer games are played at once if they are very long


class _Script(Struct):
    moves: Span[int]
    done: int


class _Stage(Struct):
    games: Games
    chunk: Ref[Chunk]
    log: Ref[Log]
    owners: Span[Int32]  # of each move in the log, its game
    count: int  # of the games in use
    next: int


@kernel
def _follow(view: BaseView) -> int:
    script = overlay(_Script, view.own)
    script.done += 1
    return script.moves[script.done - 1]


@kernel
def _begin(stage: _Stage, first_deal: int) -> None:
    chunk = stage.chunk
    for index in range(stage.count):
        game = game_at(stage.games, index)
        chunk.deal = first_deal + index // len(chunk.lineups)
        seat_lineup(chunk, game, index % len(chunk.lineups))
        begin_from(stage.games.steps, game, chunk.start)


@kernel
def _play_on(stage: _Stage) -> None:
    """From the next game on, until each waits for an agent or the log is too full."""
    log = stage.log
    while stage.next < stage.count and log.move_count <= MOST_MOVES_IN_GAME:
        game, first = game_at(stage.games, stage.next), log.move_count
        if make_agents_move(stage.games, stage.next) or not awaits_agent(game):
            play_on(stage.games.steps, game, NO_SEATS)
        for move in range(first, log.move_count):
            stage.owners[move] = stage.next
        stage.next += 1


class Rollout:
    """`actor` follows the script, in every seat."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        policies: Sequence[PolicySpec],
        chunk_for: Callable[[Sequence[CompiledPolicy]], Chunk],
        most_games: int,
        stop: np.ndarray,
    ) -> None:
        self._game_batch = game_batch = GameBatch(
            rules, players, most_games, policies, stop, self._place_of
        )
        self._chunk = chunk_for([game_batch.compiled[spec] for spec in policies])
        self._log = game_batch.pattern.log = Log(moves=np.empty(2 * MOST_MOVES_IN_GAME, np.int64))
        game_batch.pattern.choice = GAME_OVER
        self._stage = _Stage(games=game_batch.games(), chunk=self._chunk, log=self._log)
        self._stage.owners = np.empty(len(self._log.moves), np.int32)
        self._most_games, self._games_at_once, self._first_game = most_games, 1, 0
        self._script, self.actor = _Script(), CompiledPolicy(stop=stop)
        for closure in (self.actor.closures[choice] for choice in range(MAX_CHOICES)):
            closure.kernel, closure.own = address_of(_follow, protocol_of(rules).view), self._script

    def _place_of(self, index: int) -> str:
        return f"seed {self._chunk.seed}, game {self._first_game + index}"

    def scripts(self, deals: range) -> Iterator[range]:
        """Part after part of the deals, each once its script is ready."""
        per_deal = len(self._chunk.lineups)
        while deals:
            count = max(self._games_at_once // per_deal, 1)
            part, deals = deals[:count], deals[count:]
            moves = self._moves_of(part.start, len(part) * per_deal)
            self._script.moves, self._script.done = moves, 0
            fitting = _MOST_MOVES * len(part) * per_deal // max(len(moves), 1)
            self._games_at_once = min(fitting, self._most_games)
            yield part

    def _moves_of(self, first_deal: int, games: int) -> np.ndarray:
        stage, moves, owners = self._stage, [], []
        stage.count, stage.next = games, 0
        self._first_game = first_deal * len(self._chunk.lineups)
        self._game_batch.clear()
        _begin(stage, first_deal)
        while stage.next < games:
            self._log.move_count = 0
            try:
                _play_on(stage)
            except Exception as error:
                raise self._game_batch.fault(error, stage.games) from None
            moves.append(np.asarray(self._log.moves)[: self._log.move_count].copy())
            owners.append(np.asarray(stage.owners)[: self._log.move_count].copy())
            if stage.next == games and self._game_batch.ask_agents():
                stage.next = 0
        return np.concatenate(moves)[np.argsort(np.concatenate(owners), kind="stable")]
