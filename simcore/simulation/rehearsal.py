"""Play many deals at once for the sake of an agent, and keep their moves as a script.

The simulator then follows the script one game after another, and so logs them like any others.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from simcore.catalog.spec import PolicySpec
from simcore.engine.log import Log
from simcore.engine.protocol import GAME_OVER
from simcore.engine.seat import MAX_CHOICES, Chooser, Seat
from simcore.engine.steps import NO_SEATS, begin_from, play_on
from simcore.games import protocol_of
from simcore.jit import Int32, Ref, Span, Struct, kernel, overlay
from simcore.jit.kernel import address_of
from simcore.rules.model import Rules
from simcore.simulation.batch import MOST_MOVES_IN_GAME, Batch, seat_lineup
from simcore.simulation.hall import Games, Hall, awaits_agent, game_at, make_agents_move

_MOST_MOVES = 20_000_000  # in a script: fewer games are played at once if they are very long


class _Script(Struct):
    moves: Span[int]
    done: int


class _Stage(Struct):
    games: Games
    batch: Ref[Batch]
    log: Ref[Log]
    owners: Span[Int32]  # of each move in the log, its game
    count: int  # of the games in use
    next: int


@kernel
def _follow(view: Seat) -> int:
    script = overlay(_Script, view.own)
    script.done += 1
    return script.moves[script.done - 1]


@kernel
def _begin(stage: _Stage, first_deal: int) -> None:
    batch = stage.batch
    for index in range(stage.count):
        game = game_at(stage.games, index)
        batch.deal = first_deal + index // len(batch.lineups)
        seat_lineup(batch, game, index % len(batch.lineups))
        begin_from(stage.games.steps, game, batch.start)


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


class Rehearsal:
    """`actor` follows the script, in every seat."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        policies: Sequence[PolicySpec],
        batch_for: Callable[[Sequence[Chooser]], Batch],
        most_games: int,
        stop: np.ndarray,
    ) -> None:
        self._hall = hall = Hall(rules, players, most_games, policies, stop, self._place_of)
        self._batch = batch_for([hall.choosers[spec] for spec in policies])
        self._log = hall.pattern.log = Log(moves=np.empty(2 * MOST_MOVES_IN_GAME, np.int64))
        hall.pattern.choice = GAME_OVER
        self._stage = _Stage(games=hall.games(), batch=self._batch, log=self._log)
        self._stage.owners = np.empty(len(self._log.moves), np.int32)
        self._most_games, self._games_at_once, self._first_game = most_games, 1, 0
        self._script, self.actor = _Script(), Chooser(stop=stop)
        for closure in (self.actor.closures[choice] for choice in range(MAX_CHOICES)):
            closure.kernel, closure.own = address_of(_follow, protocol_of(rules).view), self._script

    def _place_of(self, index: int) -> str:
        return f"seed {self._batch.seed}, game {self._first_game + index}"

    def scripts(self, deals: range) -> Iterator[range]:
        """Part after part of the deals, each once its script is ready."""
        per_deal = len(self._batch.lineups)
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
        self._first_game = first_deal * len(self._batch.lineups)
        self._hall.clear()
        _begin(stage, first_deal)
        while stage.next < games:
            self._log.move_count = 0
            try:
                _play_on(stage)
            except Exception as error:
                raise self._hall.fault(error, stage.games) from None
            moves.append(np.asarray(self._log.moves)[: self._log.move_count].copy())
            owners.append(np.asarray(stage.owners)[: self._log.move_count].copy())
            if stage.next == games and self._hall.ask_agents():
                stage.next = 0
        return np.concatenate(moves)[np.argsort(np.concatenate(owners), kind="stable")]
