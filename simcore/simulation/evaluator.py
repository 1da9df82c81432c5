"""Play a position's lines out on what its seat knows: to the end of the round, or of the game."""

from collections.abc import Sequence
from typing import Annotated, Generic, TypeVar

import numpy as np

from simcore.catalog.assembly import is_interpreted
from simcore.catalog.catalog import catalog_of
from simcore.catalog.lookahead import compile_policy, lookahead_of
from simcore.catalog.spec import PolicySpec
from simcore.engine.protocol import BETWEEN_ROUNDS, GAME_OVER
from simcore.engine.state import is_over, share_of_win
from simcore.engine.steps import NO_SEATS, Steps, play_on, steps_of
from simcore.engine.streams import RandomStream, address, key_of, next_word
from simcore.engine.view import BaseView, Step, adopt
from simcore.errors import InputError
from simcore.jit import Ref, Span, Struct, call, clear, kernel, scratch, section
from simcore.limits import MAX_PLAYERS
from simcore.search.playouts import Determinization, Lookahead, Playout
from simcore.simulation.faults import explain_playout_fault
from simcore.simulation.infoset import InfoSet, Line

Seen = TypeVar("Seen", bound=InfoSet)
_LEARNED_COST, _PLAIN_PYTHON_COST = 8, 200  # of a turn, against expert's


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
    lines: int
    playouts: Span[Playout]  # every line on each sample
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
def _play_out(job: _Job) -> None:
    sample, stream = scratch(Determinization), scratch(RandomStream)
    sample.lookahead, sample.uses_truth = job.lookahead, False
    for number in range(len(job.playouts) // job.lines):
        address(stream, key_of(job.seed, job.first + number), 0, 0)
        sample.key = next_word(stream)
        sample.playouts = section(job.playouts, number * job.lines, job.lines)
        call(sample.lookahead.play_out_moves, job.player, sample)
        if len(job.games):
            sample.lookahead.last.key = next_word(stream)
            _play_to_the_end(job, sample.playouts[0], job.games[number])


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
        built = {spec: compile_policy(spec, rules, players, stop) for spec in {*policies, own}}
        self._compiled, self._own = [built[spec] for spec in policies], built[own]
        in_round = [own if seat == position.seat else spec for seat, spec in enumerate(policies)]
        self._learners = float(np.mean([spec.uses("learned") for spec in in_round]))
        self.is_plain_python = any(is_interpreted(spec, rules) for spec in built)
        self.play_out([Line(steps=((0, 0),))], range(0), 0)  # compile where Ctrl-C reaches

    @property
    def turn_cost(self) -> float:
        """Roughly, against that of an expert in Phase 10."""
        if self.is_plain_python:
            return _PLAIN_PYTHON_COST
        return catalog_of(self.position.rules).expert_cost() + _LEARNED_COST * self._learners

    def play_out(self, lines: list[Line], samples: range, seed: int) -> np.ndarray:
        """Playouts by sample and line."""
        return self._played(lines, samples, seed, WholeGame.array(0))

    def play_games(self, line: Line, samples: range, seed: int) -> np.ndarray:
        """A whole game for each sample."""
        self._played([line], samples, seed, games := WholeGame.array(len(samples)))
        return games

    def _played(
        self, lines: list[Line], samples: range, seed: int, games: np.ndarray
    ) -> np.ndarray:
        position, protocol = self.position, self.position.at.protocol
        lookahead = lookahead_of(
            position.rules, position.judge, self._compiled, self._own, self._stop
        )
        lookahead.last, lookahead.keeps_last = protocol.state(), len(games) > 0
        grid = Playout.array(len(samples) * len(lines)).reshape(len(samples), len(lines))
        models = [_playout_of(line) for line in lines]
        grid[:] = np.concatenate([model.as_array() for model in models], dtype=Playout.dtype)
        job = _Job(player=position.view, lookahead=lookahead, steps=steps_of(protocol), seed=seed)
        job.first = samples.start
        job.lines = len(lines)
        job.playouts = grid.ravel()
        job.games = games
        try:
            _play_out(job)
        except Exception as error:
            raise explain_playout_fault(error, self.policies) from None
        return grid


def _playout_of(line: Line) -> Playout:
    (choice, move), *sequel = line.steps
    return Playout(choice=choice, move=move, sequel=np.array(sequel, Step.dtype))
