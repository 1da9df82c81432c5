"""What follows from a scoreboard."""

import math
from dataclasses import replace
from typing import Any

from simcore.engine.scoreboard import RoundResult, Scoreboard, scores_alone
from simcore.games.mahjong.state import NOBODY
from simcore.rules.model import Rules


def completed(rules: Rules, board: Scoreboard) -> Scoreboard:
    number = _likely_round(rules, board.scores) if board.round is None else board.round
    return replace(
        scores_alone(rules, board), round=number, assumed=("the boards are dealt afresh",)
    )


def end_round(rules: Rules, result: RoundResult, game: Any) -> None:
    game.winner = NOBODY


def standings_of(rules: Rules, game: Any) -> dict[str, tuple[int, ...]]:
    return {}


def _likely_round(rules: Rules, scores: tuple[int, ...]) -> int:
    """One player scores in a round, and seldom more than our dearest row pays."""
    dearest = max(row.points for row in rules.goals)
    wins = sum(math.ceil(score / dearest) for score in scores)
    return max(min(wins, rules.rounds - 1), sum(map(bool, scores)))
