"""`advise`: play each possible move out many times, and rank them."""

import itertools
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.advice.moves import Move, card_moves, is_before_draw, melding, tile_moves
from analysis.advice.sight import Question
from analysis.checking import names_in_brief
from analysis.runs.settings import Count, read_seed, read_threads
from analysis.stats.estimate import SHARE, Estimate
from analysis.stats.intervals import Z, around, mean_error, share
from analysis.tabular import Record, Table, json_ready
from simcore.melds.explaining import helpful_cards, least_missing
from simcore.positions import Position, Sight
from simcore.rules.goals import Goal
from simcore.rules.loading import RulesSource, load_rules
from simcore.rules.printing import caveat
from simcore.text.counts import read_count

if TYPE_CHECKING:
    import pandas as pd

MAX_SAMPLES = 1_000_000
_USUAL_SAMPLES, _USUAL_SECONDS = 20_000, 3.0
_BLOCK = 50  # guesses that share a random stream
_LAY, _OUT = "chance to lay the phase in this round", "chance to go out in this round"
_POINTS = "points scored in this round"


@dataclass(frozen=True)
class Advice:
    """`moves` is best first. Moves that share a `rank` cannot be told apart."""

    unit: str
    assumed: list[str]
    seed: int
    samples: int
    _moves: Table = field(repr=False)
    _caveat: str = field(repr=False)

    @property
    def moves(self) -> "pd.DataFrame":
        return self._moves.frame()

    def as_dict(self) -> dict[str, Any]:
        data = {key: getattr(self, key) for key in ("unit", "assumed", "seed", "samples")}
        return json_ready({"moves": self._moves.records()} | data | {"caveat": self._caveat})

    def _blocks(self) -> list[str | Table]:
        best = [row["move"] for row in self._moves.rows if row["rank"] == 1]
        rows = [
            {key: value for key, value in row.items() if key != "tied"}
            | {"rank": f"{row['rank']}{'=' * row['tied']}"}
            for row in self._moves.rows
        ]
        return [
            f"Best: {best[0]}." if len(best) == 1 else f"Best, and tied: {'; '.join(best)}.",
            Table(rows),
            f"Value: {self.unit}. Brackets hold 95% intervals, and = marks a tie.\n"
            f"From {self.samples:,} guesses at the hidden cards, seed {self.seed}.\n"
            f"Assumed: {'; '.join(self.assumed)}.\n{self._caveat}",
        ]


def advise(
    hand: str,
    phase: str | int | Sequence[str | int],
    *,
    top: str = "",
    table: str | Sequence[str] = (),
    seen: str = "",
    their_phases: str | Sequence[str | int] = (),
    their_cards: str | Sequence[Count] = (),
    laid: bool = False,
    turns: Count | None = None,
    thrown_by: str | None = None,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    samples: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
) -> Advice:
    """Rank the moves in a position. docs/advice.md describes each argument.

    Without `samples` it plays up to 20,000 guesses, or fewer if they take over three seconds.
    """
    rules, seed, workers = load_rules(rules), read_seed(seed), read_threads(threads)
    wanted = None if samples is None else read_count(samples, "samples", MAX_SAMPLES, 2)
    question = Question(
        *(rules, hand, _listed(phase), top, _listed(table), seen, players),
        *(_numbers(their_phases), _numbers(their_cards), laid, turns, thrown_by),
    )
    sight = question.sight()
    position, first = Position(sight), ""
    if not (rules.is_mahjong or is_before_draw(sight)):
        first = melding(position, question.names)
    moves = (
        tile_moves(sight, question.names)
        if rules.is_mahjong
        else card_moves(sight, position.hand, question.names)
    )
    unit = (
        _POINTS
        if rules.goals[0].points
        else _OUT
        if position.has_laid or _is_complete(sight)
        else _LAY
    )
    assumed = [*question.assumed, "everybody plays on as expert"]
    if ending := _ending(sight, moves, first):
        return Advice(ending[1], assumed, seed, 0, Table([ending[0]], "value"), caveat(rules))
    trials = _try_all(position, moves, wanted, seed, workers)
    values = _values(trials, unit, sight, position, first)
    rows = [
        {
            "move": f"{first}, {move.text}" if first else move.text,
            "value": _estimate(column, unit != _POINTS),
        }
        | _outlook(move, results, sight, position)
        for move, column, results in zip(moves, values.T, trials.T, strict=True)
    ]
    return Advice(
        unit, assumed, seed, len(trials), Table(_ranked(rows, values), "value"), caveat(rules)
    )


def _listed(given: object) -> list[str]:
    items = given if isinstance(given, list | tuple) else [given]
    return [str(item) for item in items if str(item).strip()]


def _numbers(given: object) -> list[str]:
    """As `_listed`, but "3, 4 2" is three entries."""
    texts = _listed(given)
    return [
        part
        for t in texts
        for part in (re.findall("[0-9]+", t) if re.fullmatch("[0-9, ]+", t) else [t])
    ]


def _goals(sight: Sight) -> Sequence[Goal]:
    rules = sight.rules
    return (
        rules.boards[sight.goals[0]].rows
        if rules.is_mahjong
        else [rules.phases[g] for g in sight.goals]
    )


def _is_complete(sight: Sight) -> bool:
    return least_missing(sight.hand, _goals(sight), sight.rules)[0] == 0


def _ending(sight: Sight, moves: list[Move], first: str) -> tuple[Record, str] | None:
    """The one move and its unit, where the hand ends the round at once."""
    if sight.rules.is_mahjong and _is_complete(sight):
        made = [
            row for row in _goals(sight) if least_missing(sight.hand, [row], sight.rules)[0] == 0
        ]
        best = max(made, key=lambda row: row.points)
        move, value, unit = f"mahjong with {best}", Estimate.exact(best.points), _POINTS
    elif not moves:
        move, value, unit = f"{first}, and go out", Estimate.exact(1.0, SHARE), _OUT
    else:
        return None
    return {"rank": 1, "tied": False, "move": move, "value": value}, unit


def _try_all(
    position: Position, moves: list[Move], wanted: int | None, seed: int, workers: int
) -> np.ndarray:
    listed = [(move.choice, move.answer) for move in moves]
    blocks: list[np.ndarray] = []
    position.try_moves(listed, 0, seed, 0)  # compiling is not to count against the time
    deadline, samples = time.monotonic() + _USUAL_SECONDS, wanted or _USUAL_SAMPLES
    numbers = iter(range(-(-samples // _BLOCK)))
    with ThreadPoolExecutor(workers) as pool:
        while (wave := list(itertools.islice(numbers, 2 * workers))) and (
            wanted or time.monotonic() < deadline
        ):
            blocks += pool.map(lambda block: position.try_moves(listed, _BLOCK, seed, block), wave)
    return np.concatenate(blocks)[:samples]


def _values(
    trials: np.ndarray, unit: str, sight: Sight, position: Position, first: str
) -> np.ndarray:
    if unit != _POINTS:
        return (trials["out"] if unit == _OUT else trials["turns_to_lay"] >= 0).astype(float)
    bonus = np.mean([card.points for card in sight.rules.phases]) if sight.rules.is_quickplay else 0
    return trials["points"] + bonus * trials["out"] + position.points


def _estimate(values: np.ndarray, is_chance: bool = True) -> Estimate:
    values = values.astype(float)
    mean, error = float(values.mean()), mean_error(len(values), values.sum(), values @ values)
    return share(mean, error, len(values)) if is_chance else around(mean, error, Z)


def _outlook(move: Move, trials: np.ndarray, sight: Sight, position: Position) -> Record:
    outlook: Record = {}
    if not position.has_laid:
        turns, goals = trials["turns_to_lay"], _goals(sight)
        outlook |= {f"lay_in_{n}": _estimate((turns >= 0) & (turns <= n)) for n in (1, 3, 5)}
        live = [
            card for card in helpful_cards(move.hand, goals, sight.rules) if position.unseen[card]
        ]
        outlook["outs"] = int(position.unseen[live].sum())
        outlook["helpful"] = " ".join(
            names_in_brief(live, any(goal.needs_colors for goal in goals))
        )
    elif not sight.rules.is_quickplay:
        outlook["points_left"] = _estimate(trials["points"], is_chance=False)
    return outlook


def _ranked(rows: list[Record], values: np.ndarray) -> list[Record]:
    """A move shares the rank of the best one above it that it is not clearly behind."""
    order = np.argsort(-values.mean(axis=0), kind="stable")
    ranks, leader = [], 0
    for place, move in enumerate(order):
        if _estimate(values[:, order[leader]] - values[:, move], is_chance=False).sign:
            leader = place
        ranks.append(leader + 1)
    return [
        {"rank": rank, "tied": ranks.count(rank) > 1} | rows[move]
        for rank, move in zip(ranks, order, strict=True)
    ]
