"""What one decision lost, in the chance to win."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from analysis.coaching.advice.decision import Decision, decision_at
from analysis.coaching.advice.grades import grade_of
from analysis.coaching.advice.move_race import MoveRace
from analysis.coaching.advice.move_values import ranks_of
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.advice.real_chances import whole_games
from analysis.coaching.advice.reasons import Reasons
from analysis.coaching.formatter import Formatter
from analysis.runs.runner import Runner
from analysis.runs.settings import fresh_seeds
from analysis.stats.endings import Endings
from analysis.stats.estimate import Estimate
from simcore.notation.position import Position
from simcore.simulation.evaluator import Evaluator
from simcore.simulation.game import Game, seen_in
from simcore.simulation.infoset import Line

_PICKING, _PRICING, _SKILL, _ALONE, _WHOLE_GAMES = 0.55, 0.3, 0.15, 0.05, 0.15  # shares of the work
_USUAL_TURNS, _MOST_A_DECISION = 60_000_000, 2_000_000  # in all; on average
_GLANCE = 32
_LEAD = 1.0  # the standard errors by which another move must lead, to be called better


@dataclass(frozen=True)
class Loss:
    """What a move gave away against the best one, in the fitted chance to win."""

    best: str
    grade: str
    reason: str
    loss: Estimate  # wide enough to hold for the costliest of all decisions
    error: float  # of the loss


@dataclass(frozen=True)
class Price(Loss):
    """A loss, with all else that a review needs. Each pair is a figure and its standard error."""

    choice: str
    topic: str
    skill: tuple[float, float]  # the gain over the usual move
    fitted: tuple[float, float]  # the chance after the move that was made
    doubt: float  # see `doubt_in`
    games: np.ndarray  # whole ones, after that move
    endings: Endings  # of its playouts


@dataclass(frozen=True)
class MadeMove:
    """The best move is picked on some samples and priced on others, so that luck is no loss."""

    position: Position
    formatter: Formatter
    move: str
    usual: str  # that of the seat's policy
    playing: PlayingOn

    @classmethod
    def of(cls, game: Game, move: str, formatter: Formatter, playing: PlayingOn) -> "MadeMove":
        seat = game.seat or 0
        usual = game.suggest(playing.seats[seat])
        return cls(seen_in(game, seat), formatter, str(move), str(usual), playing)

    def evaluator(self, stop: np.ndarray) -> Evaluator[Decision]:
        return self.playing.evaluator(decision_at(self.position, self.formatter), stop)

    def spread(self, seed: int, stop: np.ndarray) -> float:
        """How much a playout's difference between its moves varies. It is worth work to match."""
        evaluator = self.evaluator(stop)
        grid = evaluator.play_out(evaluator.position.single_moves(), range(_GLANCE), seed)
        return float(grid["win_chance"].std(axis=1).mean())

    def loss(self, turns: float, seed: int, among: int, evaluator: Evaluator[Decision]) -> Loss:
        seeds = fresh_seeds(seed, 4)
        lines = {line.text: line for line in evaluator.position.single_moves()}
        race = MoveRace(evaluator, list(lines.values()), seeds[0])
        race.race(turns * _PICKING)
        made = list(lines).index(self.move)
        lead = race.difference(race.wins, race.leader, made)
        best = race.lines[race.leader].text if lead.value > _LEAD * lead.error else self.move
        fresh = MoveRace(evaluator, _lines_for(lines, self.move, best), seeds[1])
        fresh.spend(turns * _PRICING * (best != self.move))
        loss = fresh.gain(len(fresh.lines) - 1, 0, among)
        reason = _reason(race, made, None if best == self.move else loss)
        error = fresh.wins.lead(len(fresh.lines) - 1, 0).error
        return Loss(best, grade_of(loss, best == self.move), reason, loss, error)

    def price(self, turns: float, seed: int, among: int, stop: np.ndarray) -> Price:
        evaluator, seeds = self.evaluator(stop), fresh_seeds(seed, 4)
        lines = {line.text: line for line in evaluator.position.single_moves()}
        # Gains over the usual moves add up to the result only where the seat goes on as usual.
        as_usual = PlayingOn(self.playing.seats).evaluator(evaluator.position, stop)
        usual = MoveRace(as_usual, _lines_for(lines, self.move, self.usual), seeds[3])
        usual.spend(turns * (_ALONE if self.usual == self.move else _SKILL))
        skill = usual.wins.lead(0, len(usual.lines) - 1)
        return Price(
            **vars(self.loss(turns, seed, among, evaluator)),
            choice=evaluator.position.choice,
            topic=evaluator.position.at.choice.topic,
            skill=(skill.value, skill.error),
            fitted=(usual.wins.mean(0), usual.wins.spread(0) / usual.samples**0.5),
            doubt=usual.figures["doubt"].mean(0),
            games=whole_games(as_usual, lines[self.move], seeds[2], turns * _WHOLE_GAMES),
            endings=usual.endings(0),
        )


def _lines_for(lines: dict[str, Line], *moves: str) -> list[Line]:
    return [lines[move] for move in dict.fromkeys(moves)]


def _reason(race: MoveRace, made: int, loss: Estimate | None) -> str:
    """For the move that was made, if no other was better."""
    if loss:
        return Reasons(race).against(made, race.leader, is_tied=loss.sign <= 0)
    worse = [line for line in ranks_of(race) if race.lead(made, line).sign > 0]
    return Reasons(race).in_favour(made, worse)


def losses_of(
    games: list[list[MadeMove]], effort: float, seed: int, runner: Runner
) -> list[list[Price]]:
    """Half of the work is shared out evenly, and half goes where the moves differ most."""
    decisions = [decision for game in games for decision in game]
    seeds = iter(fresh_seeds(seed, 2 * len(decisions)))
    spreads = np.array(runner.results([partial(each.spread, next(seeds)) for each in decisions]))
    shares = (1 + spreads / (spreads.mean() or 1)) / 2
    turns = shares * effort * min(_USUAL_TURNS * len(games) / len(decisions), _MOST_A_DECISION)
    works = [
        partial(each.price, own, next(seeds), len(decisions))
        for each, own in zip(decisions, turns.tolist(), strict=True)
    ]
    prices = iter(runner.results(works, counted=True))
    return [[next(prices) for _ in game] for game in games]
