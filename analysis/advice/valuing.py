"""Play moves out, and turn the trials into ranked rows."""

import itertools
import math
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analysis.advice.moves import Move
from analysis.checking import names_in_brief
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.sample import Sample
from analysis.tabular import Record
from simcore.melds.explaining import helpful_cards
from simcore.positions import Position

LAY, OUT = "chance to lay the phase in this round", "chance to go out in this round"
POINTS = "points scored in this round"

_USUAL_SAMPLES, _USUAL_SECONDS = 20_000, 3.0
_BLOCK = 50  # guesses that share a random stream


def mean_of(values: np.ndarray) -> Estimate:
    return Sample.of_mean(values).estimate()


def share_of(outcomes: np.ndarray) -> Estimate:
    return Sample.of_mean(outcomes).estimate(SHARE)


def try_moves(
    position: Position, moves: list[Move], samples: int | None, seed: int, threads: int
) -> np.ndarray:
    """Trials by guess and move. Without `samples`, as many as a few seconds allow."""
    answers = [(move.choice, move.answer) for move in moves]
    position.try_moves(answers, 0, seed, 0)  # compiling is not to count against the time
    deadline = math.inf if samples else time.monotonic() + _USUAL_SECONDS
    numbers = iter(range(math.ceil((samples or _USUAL_SAMPLES) / _BLOCK)))
    blocks: list[np.ndarray] = []
    with ThreadPoolExecutor(threads) as pool:
        while time.monotonic() < deadline and (wave := [*itertools.islice(numbers, 2 * threads)]):
            blocks += pool.map(lambda n: position.try_moves(answers, _BLOCK, seed, n), wave)
    return np.concatenate(blocks)[:samples]


def ranked_rows(
    position: Position, moves: list[Move], trials: np.ndarray, unit: str
) -> list[Record]:
    values = _values(position, trials, unit)
    order = np.lexsort([key.mean(axis=0) for key in (trials["points"], -trials["merit"], -values)])
    ranks, leader = [], 0
    for place, move in enumerate(order):
        # A move shares the rank of the best one above it that it is not clearly behind.
        if mean_of(values[:, order[leader]] - values[:, move]).sign:
            leader = place
        ranks.append(leader + 1)
    estimate = mean_of if unit == POINTS else share_of
    return [
        row_of(moves[move].text, estimate(values[:, move]), rank, ranks.count(rank) > 1)
        | _outlook(position, moves[move], trials[:, move])
        for rank, move in zip(ranks, order, strict=True)
    ]


def row_of(move: str, value: Estimate, rank: int = 1, tied: bool = False) -> Record:
    return {"rank": rank, "tied": tied, "move": move, "value": value}


def _values(position: Position, trials: np.ndarray, unit: str) -> np.ndarray:
    if unit != POINTS:
        return (trials["out"] if unit == OUT else trials["turns_to_lay"] >= 0).astype(float)
    rules = position.sight.rules
    bonus = np.mean([card.points for card in rules.phases]) if rules.is_quickplay else 0.0
    return position.points + trials["points"] + bonus * trials["out"]


def _outlook(position: Position, move: Move, trials: np.ndarray) -> Record:
    rules, goals, turns = position.sight.rules, position.sight.own_goals, trials["turns_to_lay"]
    if position.has_laid:
        return {} if rules.is_quickplay else {"points_left": mean_of(trials["points"])}
    live = [card for card in helpful_cards(move.hand, goals, rules) if position.unseen[card]]
    return {
        **{f"lay_in_{n}": share_of((turns >= 0) & (turns <= n)) for n in (1, 3, 5)},
        **({} if rules.is_mahjong else {"go_out": share_of(trials["out"])}),
        "outs": int(position.unseen[live].sum()),
        "helpful": " ".join(names_in_brief(live, any(goal.needs_colors for goal in goals))),
    }
