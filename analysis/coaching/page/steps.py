"""A review, one decision at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.grades import BLUNDER, MISTAKE, percent
from analysis.coaching.page.graph import Curve, Graph, graph_of
from analysis.coaching.reviewed import Step
from analysis.coaching.screen import Screen, screen_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.taps import Tap, in_hand, own_taps, spot_of
from analysis.display.table import Record
from analysis.stats.estimate import Estimate
from simcore.notation.moves import Move
from simcore.prose import capitalized, counted


class Mistake(NamedTuple):
    number: int  # of the decision
    round: int  # from 1
    move: str
    grade: str
    cost: str
    time: float  # in rounds
    before: float  # the chance to win with the best move
    after: float


@dataclass(frozen=True)
class Walk:
    accuracy: str
    summary: list[str]
    kinds: list[tuple[str, int, str]]  # each with its mistakes, and what it cost
    mistakes: list[Mistake]
    whole_game: Graph
    this_round: Graph
    count: int
    # Of the decision that is shown:
    number: int
    here: tuple[float, float]
    previous_mistake: int | None
    next_mistake: int | None
    screen: Screen
    move: str
    best: str
    marks: dict[str, list[str]]  # the spots of the cards of the "played" and the "best" move
    grade: str
    reason: str
    cost: str
    taps: list[Tap]


def walk_of(steps: Sequence[Step], kinds: list[Record], sheet: Sheet, number: int | None) -> Walk:
    """With no number, at the costliest decision."""
    rows = [step.row for step in steps]
    mistakes = {n: _mistake(n, step) for n, step in enumerate(steps) if _is_mistake(step.row)}
    costliest = max(mistakes, key=lambda n: rows[n]["loss"].value, default=0)
    number = costliest if number is None else min(max(number, 0), len(rows) - 1)
    row, position, formatter, best, made = steps[number]
    summary = [f"{counted(len(mistakes), 'mistake')} in {counted(len(rows), 'decision')}."]
    if kinds[0]["loss"].sign > 0:
        summary.append(f"What cost you most: {kinds[0]['kind']}.")
    curve, now = _curve(rows, mistakes), row["round"]
    return Walk(
        percent(1 - len(mistakes) / len(rows)),
        summary,
        [(capitalized(kind["kind"]), kind["mistakes"], _cost(kind["loss"])) for kind in kinds],
        list(mistakes.values()),
        graph_of([curve + _result(sheet)], 0, max(rows[-1]["round"] + 1, len(sheet.results))),
        graph_of([[point for point in curve if int(point[0]) == now]], now, now + 1),
        len(rows),
        number,
        here=(row["time"], row["win"].value),
        previous_mistake=max((n for n in mistakes if n < number), default=None),
        next_mistake=min((n for n in mistakes if n > number), default=None),
        screen=screen_of(position, formatter),
        move=capitalized(formatter.said(row["move"])),
        best=capitalized(formatter.said(row["best"])),
        marks={"played": _spots(made), "best": _spots(best)},
        grade=row["grade"],
        reason=capitalized(row["reason"]),
        cost=mistakes[number].cost if number in mistakes else "",
        taps=own_taps(position, formatter),
    )


def _is_mistake(row: Record) -> bool:
    return row["grade"] in (MISTAKE, BLUNDER)


def _mistake(number: int, step: Step) -> Mistake:
    row, win, loss = step.row, step.row["win"].value, step.row["loss"].value
    move, before = capitalized(step.formatter.said(row["move"])), min(win + loss, 1)
    return Mistake(
        number, row["round"] + 1, move, row["grade"], percent(loss), row["time"], before, win
    )


def _curve(rows: list[Record], mistakes: dict[int, Mistake]) -> Curve:
    """The cards move the chance between two decisions. A mistake is a drop straight down."""
    curve: Curve = []
    for number, row in enumerate(rows):
        curve += [(row["time"], mistakes[number].before)] if number in mistakes else []
        curve.append((row["time"], row["win"].value))
    return curve


def _result(sheet: Sheet) -> Curve:
    if (winners := sheet.board.winners) is None:
        return []
    return [(len(sheet.results), (sheet.formatter.me in winners) / max(len(winners), 1))]


def _spots(move: Move) -> list[str]:
    return [spot] if (spot := spot_of(move)) else list(map(in_hand, move.cards))


def _cost(loss: Estimate) -> str:
    return percent(loss.value) if loss.sign > 0 else ""
