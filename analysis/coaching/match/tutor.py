"""Notice a mistake as it is made."""

import numpy as np

from analysis.coaching.advice.grades import BLUNDER, MISTAKE, percent
from analysis.coaching.advice.losses import MadeMove
from analysis.coaching.advice.playing_on import playing_on
from analysis.coaching.formatter import Formatter
from simcore.notation.moves import Move
from simcore.simulation.game import Game

_TURNS = 1_200_000  # for each move


def lesson_on(moves: list[Move], before: Game, formatter: Formatter) -> str:
    """On the first of some moves that is a mistake, if any."""
    game, playing = before.copy(), playing_on(formatter.rules, formatter.players)
    for move in moves:
        if len(game.legal_moves()) > 1:
            made = MadeMove.of(game, move, formatter, playing)
            price = made.loss(_TURNS, len(game.history), 1, made.evaluator(np.zeros(1, bool)))
            if price.grade in (MISTAKE, BLUNDER):
                return (
                    f"'{formatter.said(move)}' is a {price.grade}: {price.reason}. It gives away "
                    f"{percent(price.loss.value)} of your chance to win. Better: "
                    f"{formatter.said(price.best)}."
                )
        game.play(move)
    return ""
