"""Score a round that was played elsewhere, by the game's own rules."""

from dataclasses import replace
from typing import Any

from simcore.engine.protocol import GAME_OVER
from simcore.engine.scoreboard import RoundResult, Scoreboard
from simcore.engine.state import Start
from simcore.rules.families import part_of
from simcore.rules.model import Rules
from simcore.simulation.stepper import Stepper


def first_scoreboard(rules: Rules, players: int) -> Scoreboard:
    return _scoreboard_of(Stepper.begun(rules, Start(), players))


def scoreboard_after(rules: Rules, board: Scoreboard, result: RoundResult) -> Scoreboard:
    """The points are added first, so the game is left to score empty hands."""
    scores = tuple(map(sum, zip(board.scores, result.points, strict=True)))
    stepper = Stepper.begun(rules, replace(board, scores=scores).as_start(len(scores)), len(scores))
    _scoreboards(rules).end_round(rules, result, stepper.game)
    stepper.score_round()
    return _scoreboard_of(stepper)


def _scoreboards(rules: Rules) -> Any:
    return part_of(rules, "simcore.games", "scoreboard")


def _scoreboard_of(stepper: Stepper) -> Scoreboard:
    game, seats = stepper.game, range(stepper.players)
    winners = tuple(seat for seat in seats if game.wins[seat])
    return Scoreboard(
        tuple(game.scores[seats].tolist()),
        round=game.round,
        starter=game.starter,
        winners=winners if game.choice == GAME_OVER else None,
        **_scoreboards(stepper.rules).standings_of(stepper.rules, game),
    )
