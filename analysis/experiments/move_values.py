"""Play moves out, and turn the playouts into ranked rows."""

import itertools
import math
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analysis.display.table import Record
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.sample import Sample
from simcore.cards import names_in_brief
from simcore.melds.fit import helpful_cards
from simcore.play.advice import OUT, POINTS, Option, Position

_USUAL_SAMPLES, _USUAL_SECONDS = 20_000, 3.0
_BLOCK = 50  # determinizations that share a random stream


def mean_of(values: np.ndarray) -> Estimate:
    return Sample.of_mean(values).estimate()


def share_of(outcomes: np.ndarray) -> Estimate:
    return Sample.of_mean(outcomes).estimate(SHARE)


def try_moves(
    position: Position, moves: list[Option], samples: int | None, seed: int, threads: int
) -> np.ndarray:
    """Playouts by determinization and move. Without `samples`, as many as a few seconds allow."""
    position.play_out(moves, 0, seed, 0)  # compiling is not to count against the time
    deadline = math.inf if samples else time.monotonic() + _USUAL_SECONDS
    numbers = iter(range(math.ceil((samples or _USUAL_SAMPLES) / _BLOCK)))
    blocks: list[np.ndarray] = []
    with ThreadPoolExecutor(threads) as pool:
        while time.monotonic() < deadline and (wave := [*itertools.islice(numbers, 2 * threads)]):
            blocks += pool.map(lambda n: position.play_out(moves, _BLOCK, seed, n), wave)
    return np.concatenate(blocks)[:samples]


def ranked_rows(
    position: Position, moves: list[Option], playouts: np.ndarray, unit: str
) -> list[Record]:
    values = _values(position, playouts, unit)
    order = np.lexsort(
        [key.mean(axis=0) for key in (playouts["points"], -playouts["merit"], -values)]
    )
    ranks, leader = [], 0
    for place, move in enumerate(order):
        # A move shares the rank of the best one above it that it is not clearly behind.
        if mean_of(values[:, order[leader]] - values[:, move]).sign:
            leader = place
        ranks.append(leader + 1)
    estimate = mean_of if unit == POINTS else share_of
    return [
        row_of(moves[move].text, estimate(values[:, move]), rank, ranks.count(rank) > 1)
        | _outlook(position, moves[move], playouts[:, move])
        for rank, move in zip(ranks, order, strict=True)
    ]


def row_of(move: str, value: Estimate, rank: int = 1, tied: bool = False) -> Record:
    return {"rank": rank, "tied": tied, "move": move, "value": value}


def _values(position: Position, playouts: np.ndarray, unit: str) -> np.ndarray:
    if unit != POINTS:
        return (playouts["out"] if unit == OUT else playouts["turns_to_lay"] >= 0).astype(float)
    return position.points_so_far + playouts["points"] + position.going_out_bonus * playouts["out"]


def _outlook(position: Position, move: Option, playouts: np.ndarray) -> Record:
    rules, goals, turns = position.rules, position.goals, playouts["turns_to_lay"]
    if position.has_laid:
        return {"points_left": mean_of(playouts["points"])} if position.counts_penalties else {}
    live = [card for card in helpful_cards(move.hand, goals, rules) if position.unseen[card]]
    return {
        **{f"lay_in_{n}": share_of((turns >= 0) & (turns <= n)) for n in (1, 3, 5)},
        **({"go_out": share_of(playouts["out"])} if position.can_go_out else {}),
        "outs": int(position.unseen[live].sum()),
        "helpful": " ".join(names_in_brief(live, any(goal.needs_colors for goal in goals))),
    }
