"""A move that a player made, with its verdict and all else that a review needs of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from analysis.coaching.advice.decision import Decision, Steps, decision_at
from analysis.coaching.advice.evaluation import Evaluation, Verdict
from analysis.coaching.advice.grades import BEST
from analysis.coaching.advice.move_race import MoveRace
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.advice.real_chances import WholeGames, whole_games
from analysis.coaching.formatter import Formatter
from analysis.runs.runner import Runner
from analysis.runs.settings import fresh_seeds
from analysis.stats.endings import Endings
from simcore.catalog.assembly import shared_policy
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.simulation.infoset import Candidate, policys_move
from simcore.simulation.stepper import Stepper

_SKILL_TURNS, _GAME_TURNS = 40_000, 40_000  # of an expert


@dataclass(frozen=True)
class Judged:
    verdict: Verdict
    best: Move  # the first that shows, of the best candidate
    topic: str  # of the choice in which the two part ways
    stakes: float


@dataclass(frozen=True)
class Price(Judged):
    """Each pair is a figure and its standard error."""

    skill: tuple[float, float]  # the gain over the move of the seat's policy
    fitted: tuple[float, float]  # the chance after the move that was made
    at_the_deal: tuple[float, float]  # and before the round was dealt
    doubt: float  # see `doubt_in`
    games: WholeGames  # after that move
    endings: Endings  # of its playouts


@dataclass(frozen=True)
class MadeMove:
    """What one tap does: a move that shows, after any silent ones that it implies."""

    position: Position
    formatter: Formatter
    moves: tuple[Move, ...]
    playing: PlayingOn

    @property
    def move(self) -> str:
        return str(self.moves[-1])

    def _steps(self, at: Stepper) -> Iterator[tuple[int, int, bool]]:
        """Each choice and move, and whether there was another."""
        for place, move in enumerate(self.moves, 1):
            legal = at.legal_moves()
            code = legal[legal.index(move)].code
            yield at.game.choice, code, len(legal) > 1
            at = at.then(code) if place < len(self.moves) else at

    def opening(self, decision: Decision) -> Steps:
        return tuple((choice, code) for choice, code, _ in self._steps(decision.at))

    @property
    def was_chosen(self) -> bool:
        """Not if it was forced, or needed so little thought that it is made for the player."""
        at = Stepper.at(self.position, self.formatter.rules)
        return (
            any(had_other for *_, had_other in self._steps(at))
            and thoughtless_move(at) != self.moves[0]
        )

    def evaluation(self, seed: int, effort: float, stop: np.ndarray) -> Evaluation:
        decision = decision_at(self.position, self.formatter)
        return Evaluation(self.playing.evaluator(decision, stop), seed, effort=effort)

    def judged(self, evaluation: Evaluation) -> Judged:
        verdict = evaluation.verdict_on(
            evaluation.candidate_after(self.opening(evaluation.decision))
        )
        moves = self.moves if verdict.grade == BEST else evaluation.best.moves
        best = next((move for move in moves if not move.verb.is_silent), moves[-1])
        parting = (made for made, other in zip(self.moves, moves, strict=False) if made != other)
        return Judged(verdict, best, next(parting, self.moves[-1]).choice.topic, evaluation.stakes)

    def price(self, seed: int, effort: float, stop: np.ndarray) -> Price:
        evaluation = self.evaluation(seed, effort, stop)
        decision, seeds = evaluation.decision, fresh_seeds(evaluation.spare_seed, 2)
        made, fresh = Candidate(steps=self.opening(decision)), evaluation.after_a_fresh_round
        # Gains over the usual moves add up to the result only where the seat goes on as usual.
        as_usual = PlayingOn(self.playing.seats).evaluator(decision, stop)
        usual = MoveRace(as_usual, [made, policys_move(decision.at)], seeds[0])
        usual.spend(effort * _SKILL_TURNS)
        skill = usual.wins.lead(0, 1)
        return Price(
            **vars(self.judged(evaluation)),
            skill=(skill.value, skill.error),
            fitted=(usual.wins.mean(0), usual.wins.spread(0) / usual.samples**0.5),
            at_the_deal=(float(fresh.mean()), float(fresh.std() / len(fresh) ** 0.5)),
            doubt=usual.figures["doubt"].mean(0),
            games=whole_games(as_usual, made, seeds[1], effort * _GAME_TURNS),
            endings=usual.endings(0),
        )


def thoughtless_move(at: Stepper) -> Move | None:
    """The only legal one, or a routine one on which `greedy` and `expert` agree."""
    first, *others = at.legal_moves()
    advised = (at.ask(shared_policy(name, at.rules)) for name in ("greedy", "expert"))
    is_idle = first.verb.is_routine and all(code == first.code for code in advised)
    return first if is_idle or not others else None


def made_moves(
    decisions: Iterable[tuple[Position, Move]], formatter: Formatter, playing: PlayingOn
) -> Iterator[MadeMove]:
    """From all of one player's moves, each with the position before it."""
    silent: list[tuple[Position, Move]] = []
    for position, move in decisions:
        if silent and (silent[0][0].round, silent[0][0].turn) != (position.round, position.turn):
            silent = []  # a real table leaves out some lays
        silent.append((position, move))
        if not move.verb.is_silent:
            made = MadeMove(silent[0][0], formatter, tuple(move for _, move in silent), playing)
            silent = []
            if made.was_chosen:
                yield made


def prices_of(
    games: list[list[MadeMove]], effort: float, seed: int, runner: Runner
) -> list[list[Price]]:
    works = [partial(made.price, seed, effort) for game in games for made in game]
    prices = iter(runner.results(works, counted=True))
    return [[next(prices) for _ in game] for game in games]
