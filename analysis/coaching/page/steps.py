"""A review, one decision at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.grades import BLUNDER, MISTAKE, percent
from analysis.coaching.reviewed import Step
from analysis.coaching.screen import Screen, screen_of
from analysis.coaching.taps import Tap, own_taps
from analysis.display.table import Record
from analysis.stats.estimate import Estimate
from simcore.prose import capitalized, counted


class Point(NamedTuple):
    time: float  # in rounds
    chance: float
    grade: str


@dataclass(frozen=True)
class Walk:
    summary: list[str]
    kinds: list[tuple[str, int, str]]  # each with its mistakes, and what it cost
    points: list[Point]
    number: int
    next_mistake: int | None
    screen: Screen
    move: str
    best: str
    grade: str
    reason: str
    cost: str
    taps: list[Tap]


def walk_of(steps: Sequence[Step], kinds: list[Record], number: int | None) -> Walk:
    """With no number, at the costliest decision."""
    rows = [step.row for step in steps]
    mistakes = [n for n, row in enumerate(rows) if row["grade"] in (MISTAKE, BLUNDER)]
    costliest = max(mistakes, key=lambda n: rows[n]["loss"].value, default=0)
    number = costliest if number is None else min(max(number, 0), len(rows) - 1)
    row, position, formatter = steps[number]
    summary = [f"{counted(len(mistakes), 'mistake')} in {counted(len(rows), 'decision')}."]
    if kinds[0]["loss"].sign > 0:
        summary.append(f"What cost you most: {kinds[0]['kind']}.")
    return Walk(
        summary,
        [(capitalized(kind["kind"]), kind["mistakes"], _cost(kind["loss"])) for kind in kinds],
        [Point(each["time"], each["win"].value, each["grade"]) for each in rows],
        number,
        next((n for n in [*(n for n in mistakes if n > number), *mistakes] if n != number), None),
        screen_of(position, formatter),
        move=capitalized(formatter.said(row["move"])),
        best=capitalized(formatter.said(row["best"])),
        grade=row["grade"],
        reason=capitalized(row["reason"]),
        cost=percent(row["loss"].value) if number in mistakes else "",
        taps=own_taps(position, formatter),
    )


def _cost(loss: Estimate) -> str:
    return percent(loss.value) if loss.sign > 0 else ""
