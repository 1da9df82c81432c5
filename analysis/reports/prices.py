"""Difficulty against points, for quickplay cards and for mahjong rows and boards."""

import numpy as np

from analysis.experiments.experiment import Samples
from analysis.reports.sections import Chart, Finding, Section
from analysis.reports.sentences import judged, listed
from analysis.stats.estimate import CHANGE, Estimate
from analysis.stats.sample import Sample
from analysis.stats.table import Table
from simcore.play.families import family_of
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


def _verdict(excess: Estimate, slack: float) -> str:
    if excess.low > slack:
        return "overpaid"
    if excess.high < -slack:
        return "underpaid"
    return "in line" if -slack <= excess.low and excess.high <= slack else "unclear"


def pricing(rules: Rules, names: list[str], turns: Sample) -> Finding:
    points = np.array([goal.points for goal in rules.goals], float)
    surplus = turns.apply(lambda values: _beyond_trend(points, values))
    rows, slack = family_of(rules).goal_columns, _TOLERANCE * points.mean()
    for goal, row in enumerate(rows):
        row["turns_to_lay"] = turns[goal].estimate()
        row["points_beyond_trend"] = surplus[goal].estimate(CHANGE)
        row["verdict"] = _verdict(row["points_beyond_trend"], slack)

    def those(verdict: str) -> str:
        return listed([names[goal] for goal, row in enumerate(rows) if row["verdict"] == verdict])

    sentence = (
        f"Overpaid for their difficulty: {those('overpaid')}. Underpaid: {those('underpaid')}."
    )
    if any(row["verdict"] == "unclear" for row in rows):
        sentence += f" Not clear from these games: {those('unclear')}."
    text = (
        "The trend is the least-squares line of points on the logarithm of turns to lay. Over- and "
        f"underpaid mean that the whole interval lies more than {slack:.2g} points from it."
    )
    chart = Chart("points", "points", "turns_to_lay", "Points", "Turns to lay", series="verdict")
    return sentence, Section("pricing", "Difficulty against points", text, Table(rows), chart)


def board_strength(rules: Rules, real: Samples) -> Finding:
    names, firsts = zip(*family_of(rules).holdings, strict=True)
    earnings = [real["points"][first].sum() / real["tried"][first].sum() for first in firsts]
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
