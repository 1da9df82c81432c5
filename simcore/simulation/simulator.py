"""Play a job's games. One simulator belongs to one thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from simcore.catalog.assembly import is_interpreted, strategy_builds
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import compile_policy
from simcore.catalog.spec import PolicySpec
from simcore.engine.log import EventRow, GameRow, Log, Moments, PlayerRow, RoundRow
from simcore.engine.scoreboard import Scoreboard
from simcore.engine.steps import steps_of
from simcore.engine.view import MAX_CHOICES, CompiledPolicy, ask
from simcore.games import protocol_of
from simcore.jit.ahead import compile_ahead
from simcore.jit.kernel import address_of
from simcore.jit.usual import as_given, as_simplest, as_usual, is_usual
from simcore.limits import MAX_ROUNDS
from simcore.rules.model import Rules
from simcore.simulation.chunk import (
    MOST_EVENTS_IN_GAME,
    Chunk,
    Lineup,
    game_loop,
    play_chunk,
    play_logged,
)
from simcore.simulation.faults import blaming_playouts, explain_fault, explain_playout_fault
from simcore.simulation.forks import Forker, Forks, Situation, forked_choices, forking, new_forker
from simcore.simulation.rollout import Rollout
from simcore.simulation.stepper import Stepper

_ROW_ROOM = 1 << 17
_EVENT_ROOM = 1 << 19


@dataclass(frozen=True)
class Seating:
    """One of the games that are played on each deal."""

    policies: tuple[int, ...]  # by seat, as places in the job's policies
    rotation: int = 0
    forced_cards: int = 0  # see DealOverride
    forced_rounds: int = 0


@dataclass(frozen=True)
class Job:
    """All that decides the games of a run. Game g is deal g // len(seatings)."""

    rules: Rules
    policies: tuple[PolicySpec, ...]
    seatings: tuple[Seating, ...]
    seed: int
    record: str = "games"  # the finest table that is logged: games, rounds, events or decisions
    start: Scoreboard = field(default_factory=Scoreboard)
    forks: Forks | None = None  # for the first policy, alone among others of the last

    @property
    def players(self) -> int:
        return len(self.seatings[0].policies)

    @property
    def deals_at_once(self) -> int:
        """Those whose games fill an agent's batch; with no agent, one."""
        batches = [policy.agent.batch for policy in self.policies if policy.agent]
        return max(max(batches, default=0) // len(self.seatings), 1)


@dataclass(frozen=True)
class Played:
    """Whole deals as structured arrays, which the next chunk overwrites."""

    games: np.ndarray
    players: np.ndarray
    rounds: np.ndarray
    events: np.ndarray
    moves: np.ndarray
    situations: np.ndarray
    moments: np.ndarray  # a row of five sums for each field of Totals, and then for each goal

    @classmethod
    def nothing(cls) -> "Played":
        kinds = (GameRow, PlayerRow, RoundRow, EventRow, Situation)
        games, players, rounds, events, situations = (kind.array(0) for kind in kinds)
        return cls(games, players, rounds, events, np.zeros(0, np.int64), situations, np.zeros(0))


class Simulator:
    def __init__(self, job: Job, stop: np.ndarray | None = None) -> None:
        """Compiles what the job needs. Setting `stop[0]` makes `play` raise `Stopped` at once."""
        self.job, protocol = job, protocol_of(job.rules)
        stop = np.zeros(1, bool) if stop is None else stop
        self._rollout = None
        strategies = [each for spec in job.policies for each in strategy_builds(spec, job.rules)]
        compile_ahead(reversed(strategies))
        if any(policy.agent for policy in job.policies):
            games = job.deals_at_once * len(job.seatings)
            table = job.rules, job.players, job.policies
            self._rollout = Rollout(*table, self._new_chunk, games, stop)
            built = dict.fromkeys(job.policies, self._rollout.actor)
        else:
            built = {s: compile_policy(s, job.rules, job.players, stop) for s in set(job.policies)}
        self._policies = [built[spec] for spec in job.policies]
        self._game = protocol.new_game(job.rules, job.players)
        self._forker = Forker(rows=Situation.array(0))
        if job.forks:
            field = job.policies[-1]
            with blaming_playouts([job.forks.other, field]):  # which fit the chance to win
                self._forker = new_forker(job.forks, field, job.rules, self._game, _ROW_ROOM, stop)
            choices = forked_choices(job.policies[0], job.forks.other)
            self._policies[0] = forking(self._policies[0], self._forker, choices, job.rules)
        for view in self._game.views:
            view.memory = np.zeros(max(policy.memory for policy in self._policies), np.int64)
        self._game.log, self._game.recording = self._new_log(), job.record == "events"
        self._chunk = self._new_chunk(self._policies)
        self._chunk.game = self._game
        if job.record == "decisions" or self._rollout:
            self._chunk.steps = steps_of(protocol)
            self._chunk.play_logged = address_of(play_logged, Chunk)
        else:
            all_choices = (1 << MAX_CHOICES) - 1
            self._game.is_unwatched = all(each.inlined == all_choices for each in self._policies)
            usual = as_simplest if self._game.is_unwatched else as_usual
            usual = usual if is_usual(self._game) else as_given
            self._chunk.play_game = game_loop(protocol, catalog_of(job.rules).choose or ask, usual)
        play_chunk(self._chunk)

    def _new_log(self) -> Log:
        """Room for a full chunk and then the longest possible deal. Unused pages cost nothing."""
        job = self.job
        rows = _ROW_ROOM + len(job.seatings) * MAX_ROUNDS * job.players
        events = _EVENT_ROOM + len(job.seatings) * MOST_EVENTS_IN_GAME
        return Log(
            games=np.empty(rows, GameRow.dtype),
            players=np.empty(rows, PlayerRow.dtype),
            rounds=np.empty(0 if job.record == "games" else rows, RoundRow.dtype),
            events=np.empty(events if job.record == "events" else 0, EventRow.dtype),
            moves=np.empty(2 * events if job.record == "decisions" else 0, np.int64),
            tried=np.zeros(len(job.rules.goals), np.int64),
            made=np.zeros(len(job.rules.goals), np.int64),
        )

    def _new_chunk(self, policies: Sequence[CompiledPolicy]) -> Chunk:
        job = self.job
        return Chunk(
            start=job.start.as_start(job.players),
            lineups=self._new_lineups(policies),
            score_sign=job.rules.score_sign,
            seed=job.seed,
            row_room=_ROW_ROOM,
            event_room=_EVENT_ROOM,
            goals=Moments.array(len(job.rules.goals)),
            last_deal=-1,
        )

    def _new_lineups(self, policies: Sequence[CompiledPolicy]) -> np.ndarray:
        lineups = Lineup.array(len(self.job.seatings))
        for index, seating in enumerate(self.job.seatings):
            lineup = Lineup.at(lineups, index)
            addresses = [policies[policy]._address for policy in seating.policies]
            lineups["compiled"][index, : len(addresses)] = addresses
            lineup.policies, lineup.deal_override.seat = list(seating.policies), seating.rotation
            lineup.deal_override.cards = seating.forced_cards
            lineup.deal_override.rounds = seating.forced_rounds
        return lineups

    def play(self, deals: range) -> Iterator[Played]:
        for part in self._rollout.scripts(deals) if self._rollout else [deals]:
            yield from self._play(part)

    def _play(self, deals: range) -> Iterator[Played]:
        chunk, log = self._chunk, self._game.log
        chunk.deal, chunk.last_deal, self._forker.number = deals.start, deals.stop - 1, 0
        totals, seats = chunk.totals.as_array(), self.job.players
        parts = [totals[name] for name in ("rounds", "turns", "stalled", "unfinished")]
        parts += [totals["wins"][0, :seats], totals["scores"][0, :seats], np.asarray(chunk.goals)]
        sums = [part.view(np.int64) for part in parts]
        while chunk.deal < deals.stop:
            for part in sums:
                part[:] = 0
            try:
                play_chunk(chunk)
            except Exception as error:
                raise self._explained(error) from None
            yield Played(
                log.games[: log.game_count],
                log.players[: log.player_count],
                log.rounds[: log.round_count],
                log.events[: log.event_count],
                log.moves[: log.move_count],
                np.asarray(self._forker.rows)[: log.situation_count],
                np.concatenate(sums).reshape(-1, len(Moments.fields)),
            )

    def unrepeatable_policies(self) -> list[str]:
        """A warning for each whose games depend on more than the seed."""
        found = []
        for policy in dict.fromkeys(self.job.policies):
            plugin = policy.plugin
            if plugin and is_interpreted(policy, self.job.rules) and plugin.has_changed():
                found.append(
                    f"The policy {policy.label} changes its own variables as it plays. If its "
                    "moves depend on them, a game differs when it is replayed, resumed or sent "
                    "to a cluster."
                )
            if plugin and plugin.has_own_randomness():
                found.append(
                    f"The policy {policy.label} draws random numbers of its own, so no seed "
                    "repeats its games. Use roll."
                )
        return found

    def _explained(self, error: Exception) -> BaseException:
        job, game = self.job, self._game
        if job.forks and self._forker.is_forking:
            return explain_playout_fault(error, [job.forks.other, job.policies[-1]])
        seating = job.seatings[game.number % len(job.seatings)]
        place = f"seed {job.seed}, game {game.number}, round {game.round}"
        stopped = Stepper(job.rules, job.players).holding(game)
        return explain_fault(error, stopped, job.policies[seating.policies[game.seat]], place)
