"""Notice a mistake as it is made."""

from collections.abc import Iterator

import numpy as np

from analysis.coaching.advice.evaluation import USUAL_SEED
from analysis.coaching.advice.grades import BLUNDER, MISTAKE, percent
from analysis.coaching.advice.made_moves import made_moves
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.formatter import Formatter
from simcore.notation.moves import Move
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.game import Game, seen_in


def _decisions(moves: list[Move], game: Game) -> Iterator[tuple[Position, Move]]:
    for move in moves:
        yield seen_in(game, 0), move
        game.play(move)


def lesson_on(moves: list[Move], before: Game, formatter: Formatter, playing: PlayingOn) -> str:
    """On the first of some moves that is a mistake, or throws a wild for no gain."""
    for made in made_moves(_decisions(moves, before.copy()), formatter, playing):
        judged = made.judged(made.evaluation(USUAL_SEED, 1, np.zeros(1, bool)))
        verdict, move, best = judged.verdict, formatter.said(made.move), formatter.said(judged.best)
        if verdict.grade in (MISTAKE, BLUNDER):
            return (
                f"'{move}' is a {verdict.grade}: {verdict.reason}. It gives away "
                f"{percent(-verdict.gain.value)} of your chance to win. Better: {best}."
            )
        if verdict.wastes_a_wild:
            return f"Did you mean '{move}'? {capitalized(verdict.reason)}. Safer: {best}."
    return ""
