"""The score sheet, with a form for each round that can be told or corrected."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.grades import percent
from analysis.coaching.chances import quick_chances, small_print
from analysis.coaching.page.graph import Curve, Graph, graph_of
from analysis.coaching.page.people import People, people_of
from analysis.coaching.sheet import Sheet
from analysis.coaching.snapshot import Snapshot
from analysis.coaching.table.ending import Blank
from analysis.coaching.table.entries import Entry
from analysis.coaching.table.history import History
from analysis.runs.runner import Progress
from analysis.stats.estimate import Estimate
from simcore.prose import capitalized
from simcore.rules.in_words import box_numbers


class Standing(NamedTuple):
    name: str
    score: int
    goal: str
    is_dealer: bool
    is_winner: bool
    is_leader: bool


class Cell(NamedTuple):
    points: int
    made: int  # the phase's number on the box, or 0


class Column(NamedTuple):
    """Of somebody who plays, or who has left."""

    name: str
    score: int
    cells: list[Cell | None]
    has_left: bool


class Form(NamedTuple):
    title: str
    line: str
    round: int  # from 1
    help: str
    blanks: list[tuple[str, str, Blank]]  # with each the name, and how the line calls it


@dataclass(frozen=True)
class Scores:
    standings: list[Standing]
    columns: list[Column]
    outlook: str
    ending: Form | None = None
    corrections: Sequence[Form] = ()
    people: People | None = None


def scores_of(game: Snapshot) -> Scores:
    sheet, screen, history = game.sheet, game.screen, game.history
    formatter, winners = sheet.formatter, sheet.board.winners
    standings = [
        Standing(
            capitalized(formatter.name(seat)),
            screen.places[seat].score if screen else score,
            screen.places[seat].goal if screen else "",
            seat == sheet.dealer and winners is None,
            seat in (winners or ()),
            seat in sheet.leaders and winners is None,
        )
        for seat, score in enumerate(sheet.board.scores)
    ]
    gone = [n for n in range(len(sheet.people)) if n not in sheet.seating]
    played = [n for n in gone if any(n in seating for seating in sheet.seatings)]
    columns = [_column(sheet, person) for person in [*sheet.seating, *played]]
    if not history:
        return Scores(standings, columns, sheet.outlook())
    *corrections, ending = (_form(history, n) for n in range(len(history.end_lines) + 1))
    if sheet.is_over:
        return Scores(standings, columns, sheet.outlook(), None, corrections)
    return Scores(standings, columns, sheet.outlook(), ending, corrections, people_of(history))


def _column(sheet: Sheet, person: int) -> Column:
    numbers, cells, score = [0, *box_numbers(sheet.rules)], list[Cell | None](), 0
    for number, seating in enumerate(sheet.seatings[:-1]):
        cells.append(None)
        if person in seating:
            seat = seating.index(person)
            made = numbers[sheet.made(number, seat)] if sheet.board.phases else 0
            cells[-1] = Cell(sheet.results[number].points[seat], made)
            score = sheet.score_after(number, seat)
    if is_seated := person in sheet.seating:
        score = sheet.board.scores[sheet.seating.index(person)]
    return Column(capitalized(sheet.people[person]), score, cells, not is_seated)


def _form(history: History, number: int) -> Form:
    """A correction replaces all that was told of its round, so a field that is emptied counts."""
    ending, formatter = history.rounds[number].ending, history.sheet.formatter_in(number)
    told = history.told_of(number) if number < len(history.end_lines) else None
    blanks = [
        (formatter.name(seat), f"seat {seat}", blank)
        for seat in range(formatter.players)
        if (blank := ending.blank(seat, None if told is None else told.get(seat, Entry())))
    ]
    if told is None:
        return Form(f"End of round {number + 1}", "end", number + 1, ending.help, blanks)
    title, line = f"Correct round {number + 1}", f"fix round {number + 1} end"
    return Form(title, line, number + 1, ending.help, blanks)


class Course(NamedTuple):
    """Each player's chance to win, before each round and after the last."""

    names: list[str]  # of those who are seated now
    graph: Graph
    latest: list[str]
    small_print: str


def course_of(game: Snapshot, threads: int, report: Progress) -> Course:
    boards, sheet = game.scoreboards, game.sheet
    playings = game.playing_by_round or [game.playing] * len(boards)
    curves: dict[int, Curve] = {person: [] for person in sheet.seating}
    shares: list[list[Estimate]] = []
    for number, (board, playing) in enumerate(zip(boards, playings, strict=True)):
        report(number, len(boards))
        shares.append(quick_chances(board, sheet.rules, playing, threads))
        for person, share in zip(sheet.seatings[number], shares[-1], strict=True):
            curves.get(person, []).append((number, share.value))
    return Course(
        list(map(capitalized, sheet.formatter.names)),
        graph_of(curves.values(), 0, len(boards) - 1),
        [percent(share.value) for share in shares[-1]],
        small_print(itertools.chain(*shares), game.playing.table_in_words),
    )
