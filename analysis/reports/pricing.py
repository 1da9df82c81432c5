"""Difficulty against points, for quickplay cards and for mahjong rows and boards."""

import numpy as np

from analysis.reports.lab import Samples
from analysis.reports.model import Chart, Section
from analysis.reports.sentences import judged, listed
from analysis.stats.buckets import Sample
from analysis.stats.estimate import CHANGE
from analysis.summary import goal_columns
from analysis.tabular import Table
from simcore.rules.model import Rules

_TOLERANCE = 0.3  # of the mean points: less than this is within what round numbers allow


def _beyond_trend(points: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """Points less their least-squares line in the logarithm of the turns, for each row of turns."""
    hardness = np.log(turns)
    known = np.isfinite(hardness).all(axis=0)
    hardness = hardness - hardness[:, known].sum(axis=1, keepdims=True) / known.sum()
    pay = points - points[known].sum() / known.sum()
    slope = (hardness[:, known] @ pay[known]) / (hardness[:, known] ** 2).sum(axis=1)
    return np.where(known, pay - np.nan_to_num(slope)[:, None] * hardness, np.nan)


def pricing(rules: Rules, names: list[str], turns: Sample) -> tuple[str, Section]:
    points = np.array([goal.points for goal in rules.goals], float)
    surplus, slack = (
        turns.apply(lambda values: _beyond_trend(points, values)),
        _TOLERANCE * points.mean(),
    )
    rows = []
    for goal, columns in enumerate(goal_columns(rules)):
        excess = surplus[goal].estimate(CHANGE)
        word = (
            "overpaid" if excess.low > slack else "underpaid" if excess.high < -slack else "in line"
        )
        word = word if np.isfinite(excess.margin) else "too few lays"
        rows.append(
            columns
            | {
                "turns_to_lay": turns[goal].estimate(),
                "points_beyond_trend": excess,
                "verdict": word,
            }
        )
    over, under = (
        [n for n, row in zip(names, rows, strict=True) if row["verdict"] == w]
        for w in ("overpaid", "underpaid")
    )
    text = (
        "The trend is the least-squares line of points on the logarithm of turns to lay. Over- and "
        f"underpaid mean that the whole interval lies more than {slack:.2g} points from it."
    )
    chart = Chart("points", "points", "turns_to_lay", "Points", "Turns to lay", series="verdict")
    sentence = f"Overpaid for their difficulty: {listed(over)}. Underpaid: {listed(under)}."
    return sentence, Section("pricing", "Difficulty against points", text, Table(rows), chart)


def board_strength(rules: Rules, real: Samples) -> tuple[str, Section]:
    firsts = np.cumsum([0, *(len(board.rows) for board in rules.boards[:-1])])
    earnings = [real["points"][first].sum() / real["tried"][first].sum() for first in firsts]
    names = [board.name for board in rules.boards]
    rows = [
        {"board": name, "points_a_round": e.estimate()}
        for name, e in zip(names, earnings, strict=True)
    ]
    weakest, *_, strongest = np.argsort([earning.value for earning in earnings])
    pairs = len(names) * (len(names) - 1) // 2
    gap = judged((earnings[strongest] - earnings[weakest]).estimate(CHANGE, pairs))
    chart = Chart("dots", "board", "points_a_round", "Board", "Points a round")
    section = Section(
        "boards", "The strength of each board", "From real games.", Table(rows), chart
    )
    return (
        f"The strongest board, {names[strongest]}, earns {gap} points a round over the "
        f"weakest, {names[weakest]}.",
        section,
    )
