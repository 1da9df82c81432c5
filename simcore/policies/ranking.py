"""Moves with a score each."""

from typing import Annotated

from simcore.cards import CODES
from simcore.jit import Span, Struct, kernel


class Ranking(Struct):
    count: int
    moves: Annotated[Span[int], CODES]
    scores: Annotated[Span[float], CODES]


@kernel
def enter(ranking: Ranking, move: int, score: float) -> None:
    ranking.moves[ranking.count], ranking.scores[ranking.count] = move, score
    ranking.count += 1


@kernel
def best_place(ranking: Ranking) -> int:
    """Where the highest score stands; among equals, the last."""
    best, most = 0, ranking.scores[0]
    for place in range(1, ranking.count):
        best = place if ranking.scores[place] >= most else best
        most = max(most, ranking.scores[place])
    return best


@kernel
def best_move(ranking: Ranking) -> int:
    return ranking.moves[best_place(ranking)]


@kernel
def pop_best(ranking: Ranking) -> int:
    place = best_place(ranking)
    move = ranking.moves[place]
    ranking.count -= 1
    ranking.moves[place] = ranking.moves[ranking.count]
    ranking.scores[place] = ranking.scores[ranking.count]
    return move
