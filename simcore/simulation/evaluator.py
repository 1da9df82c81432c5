"""Play a position's moves out on what its seat knows: to the end of the round, or of the game."""

import contextlib
import functools
import queue
from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

import numpy as np

from simcore.catalog.assembly import NEVER_STOP, is_interpreted, strategy_builds
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import (
    compile_policy,
    lookahead_of,
    playouts_build,
    turn_cost,
    win_model_of,
)
from simcore.catalog.spec import PolicySpec, read_policy
from simcore.chance.fitting import FITTING_BUILDS
from simcore.chance.standings import chance_to_win
from simcore.engine.protocol import BETWEEN_ROUNDS, GAME_OVER
from simcore.engine.state import is_over, share_of_win
from simcore.engine.steps import NO_SEATS, Steps, play_on, step_builds, steps_of
from simcore.engine.streams import RandomStream, address, key_of, next_word
from simcore.engine.view import BaseView, CompiledPolicy, Step, adopt
from simcore.errors import InputError
from simcore.games import protocol_of
from simcore.jit import Ref, Span, Struct, call, clear, kernel, scratch, section
from simcore.jit.ahead import compile_ahead
from simcore.jit.kernel import Build
from simcore.limits import MAX_PLAYERS
from simcore.melds.fit import FIT_BUILD
from simcore.rules.model import Rules
from simcore.search.playouts import Determinization, Lookahead, Playout
from simcore.simulation.faults import blaming_playouts
from simcore.simulation.infoset import Candidate, InfoSet, policys_move

Seen = TypeVar("Seen", bound=InfoSet)


class WholeGame(Struct):
    """A playout, and all the rounds after it."""

    won: float
    wins: Annotated[Span[float], MAX_PLAYERS]  # of each seat
    win_chance: float  # the fitted chance, after the playout
    turns: int
    rounds: int
    stalled: int
    went_on: bool
    finished: bool


class _Job(Struct):
    player: Ref[BaseView]
    lookahead: Ref[Lookahead]
    steps: Steps
    seed: int
    first: int  # the number of the first sample
    candidates: int
    playouts: Span[Playout]  # every candidate on each sample
    games: Span[WholeGame]  # one for each sample, if any


@kernel
def _play_to_the_end(job: _Job, playout: Playout, whole: WholeGame) -> None:
    game = job.lookahead.last
    adopt(game.views[job.player.seat], job.lookahead.policies[job.player.seat])
    whole.win_chance, whole.went_on, whole.rounds = playout.win_chance, not game.finished, 1
    game.aligns_draws, game.choice = False, GAME_OVER if is_over(game) else BETWEEN_ROUNDS
    clear(game.deal_override)
    whole.rounds -= game.round
    play_on(job.steps, game, NO_SEATS)
    whole.rounds += game.round
    whole.won, whole.finished = share_of_win(game, job.player.seat), game.finished
    whole.turns, whole.stalled = game.turns, game.stalled
    for seat in range(game.players):
        whole.wins[seat] = share_of_win(game, seat)


@kernel
def _play_afresh(job: _Job, playout: Playout) -> None:
    game, seat = job.lookahead.last, job.player.seat
    adopt(game.views[seat], job.lookahead.policies[seat])
    game.aligns_draws, game.choice = False, BETWEEN_ROUNDS
    clear(game.deal_override)
    play_on(job.steps, game, NO_SEATS, game.round + 1)
    playout.win_chance = chance_to_win(job.lookahead.win_model, game, seat)


@kernel
def _play_out(job: _Job) -> None:
    sample, stream = scratch(Determinization), scratch(RandomStream)
    sample.lookahead, sample.uses_truth = job.lookahead, False
    for number in range(len(job.playouts) // job.candidates):
        address(stream, key_of(job.seed, job.first + number), 0, 0)
        sample.key = next_word(stream)
        sample.playouts = section(job.playouts, number * job.candidates, job.candidates)
        call(sample.lookahead.play_out_moves, job.player, sample)
        if job.lookahead.keeps_first:
            job.lookahead.last.key = next_word(stream)
            _play_afresh(job, sample.playouts[0])
        elif len(job.games):
            sample.lookahead.last.key = next_word(stream)
            _play_to_the_end(job, sample.playouts[0], job.games[number])


@functools.lru_cache(maxsize=64)
def _built_in(spec: PolicySpec, rules: Rules, players: int) -> CompiledPolicy:
    """Its playouts come in short pieces, so nobody needs to stop it within one."""
    return compile_policy(spec, rules, players, NEVER_STOP)


class Evaluator(Generic[Seen]):
    """Each seat plays on as its policy, but the position's seat plays this round out as `own`.

    Several threads may use it, unless `is_plain_python`.
    """

    def __init__(
        self,
        position: Seen,
        policies: Sequence[PolicySpec],
        stop: np.ndarray,
        own: PolicySpec | None = None,
    ):
        self.position, self.policies, self._stop = position, policies, stop
        own = own or policies[position.seat]
        rules, players = position.rules, position.players
        if slow := [policy.label for policy in policies if policy.uses("search")]:
            raise InputError(
                f"{slow[0]} plays moves out itself, which is too slow inside playouts. Have the "
                "table play on as expert or learned."
            )
        self._fitted_to = [*policies[position.seat :], *policies[: position.seat]]
        with blaming_playouts(policies):  # first, so that a helper compiles the rest meanwhile
            win_model_of(position.judge, self._fitted_to, stop)
        built = {
            spec: compile_policy(spec, rules, players, stop)
            if spec.plugin
            else _built_in(spec, rules, players)
            for spec in {*policies, own}
        }
        self._compiled, self._own = [built[spec] for spec in policies], built[own]
        in_round = [own if seat == position.seat else spec for seat, spec in enumerate(policies)]
        self.turn_cost, self.later_turn_cost = (
            turn_cost(each, rules) for each in (in_round, policies)
        )
        self.is_plain_python = any(is_interpreted(spec, rules) for spec in built)
        self._idle: queue.SimpleQueue[Lookahead] = queue.SimpleQueue()
        self.play_out([policys_move(position.at)], range(0), 0)  # compile where Ctrl-C reaches

    def play_out(self, candidates: list[Candidate], samples: range, seed: int) -> np.ndarray:
        """Playouts by sample and candidate."""
        return self._played(candidates, samples, seed, WholeGame.array(0))

    def play_games(self, candidate: Candidate, samples: range, seed: int) -> np.ndarray:
        """A whole game for each sample."""
        self._played([candidate], samples, seed, games := WholeGame.array(len(samples)))
        return games

    def play_afresh(self, rounds: int, seed: int) -> np.ndarray:
        """The chance to win after this round, were it dealt and played again so many times."""
        any_move = [policys_move(self.position.at)]
        return self._played(any_move, range(rounds), seed, WholeGame.array(0), True)["win_chance"][
            :, 0
        ]

    def _lookahead(self) -> Lookahead:
        """One that no other thread is using."""
        with contextlib.suppress(queue.Empty):
            return self._idle.get_nowait()
        rules, judge = self.position.rules, self.position.judge
        new = lookahead_of(rules, judge, self._compiled, self._own, self._stop, self._fitted_to)
        new.last = self.position.at.protocol.state()
        return new

    def _played(
        self,
        candidates: list[Candidate],
        samples: range,
        seed: int,
        games: np.ndarray,
        afresh: bool = False,
    ) -> np.ndarray:
        with blaming_playouts(self.policies):
            lookahead = self._lookahead()
            lookahead.keeps_first, lookahead.keeps_last = afresh, len(games) > 0
            grid = self._grid(lookahead, candidates, samples, seed, games)
        self._idle.put(lookahead)
        return grid

    def _grid(
        self,
        lookahead: Lookahead,
        candidates: list[Candidate],
        samples: range,
        seed: int,
        games: np.ndarray,
    ) -> np.ndarray:
        position, protocol = self.position, self.position.at.protocol
        grid = Playout.array(len(samples) * len(candidates)).reshape(len(samples), len(candidates))
        models = [_playout_of(candidate) for candidate in candidates]
        grid[:] = np.concatenate([model.as_array() for model in models], dtype=Playout.dtype)
        job = _Job(player=position.view, lookahead=lookahead, steps=steps_of(protocol), seed=seed)
        job.first = samples.start
        job.candidates = len(candidates)
        job.playouts = grid.ravel()
        job.games = games
        _play_out(job)
        return grid


def _playout_of(candidate: Candidate) -> Playout:
    (choice, move), *sequel = candidate.steps
    return Playout(choice=choice, move=move, sequel=np.array(sequel, Step.dtype))


def compile_for_play(rules: Rules) -> None:
    """Begin to compile what a `Game` of people or experts needs, in the background."""
    people = strategy_builds(read_policy("people", rules), rules)
    compile_ahead([*step_builds(protocol_of(rules)).values(), *people])


def compile_for_advice(rules: Rules) -> None:
    """Likewise what advice needs beyond that, and the largest part of that."""
    catalog, view = catalog_of(rules), protocol_of(rules).view
    if catalog.solitaire:
        expert = Build(catalog.strategies[catalog.solitaire.choice]["expert"], (view,))
        asked = (catalog.strategies[choice] for choice in protocol_of(rules).asked_under(rules))
        learned = [Build(strategies["learned"], (view,)) for strategies in asked]
        playouts = playouts_build(rules), Build(_play_out, (_Job,), True)
        compile_ahead([expert, *FITTING_BUILDS, *learned, *playouts, FIT_BUILD])
