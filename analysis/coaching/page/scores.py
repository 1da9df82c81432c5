"""The score sheet, with a form for each round that can be told or corrected."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.grades import percent
from analysis.coaching.chances import quick_chances, small_print
from analysis.coaching.snapshot import Snapshot
from analysis.coaching.table.ending import Blank
from analysis.coaching.table.entries import Entry
from analysis.coaching.table.history import History
from analysis.runs.runner import Progress
from analysis.stats.estimate import Estimate
from simcore.prose import capitalized


class Standing(NamedTuple):
    name: str
    score: int
    goal: str
    is_dealer: bool
    is_winner: bool


class Cell(NamedTuple):
    points: int
    made: int  # the phase, or 0


class Form(NamedTuple):
    title: str
    line: str
    round: int  # from 1
    help: str
    blanks: list[tuple[str, str, Blank]]  # with each the name, and how the line calls it


@dataclass(frozen=True)
class Scores:
    standings: list[Standing]
    rounds: list[list[Cell]]
    outlook: str
    ending: Form | None
    corrections: list[Form]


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
        )
        for seat, score in enumerate(sheet.board.scores)
    ]
    rounds = [
        [Cell(points, sheet.made(number, seat)) for seat, points in enumerate(result.points)]
        for number, result in enumerate(sheet.results)
    ]
    if not history:
        return Scores(standings, rounds, sheet.outlook(), None, [])
    *corrections, ending = (_form(history, n) for n in range(len(history.end_lines) + 1))
    return Scores(
        standings, rounds, sheet.outlook(), None if sheet.is_over else ending, corrections
    )


def _form(history: History, number: int) -> Form:
    """A correction replaces all that was told of its round, so a field that is emptied counts."""
    ending, formatter = history.rounds[number].ending, history.formatter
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

    names: list[str]
    chances: list[list[float]]  # by player
    latest: list[str]
    small_print: str


def course_of(game: Snapshot, threads: int, report: Progress) -> Course:
    boards, formatter = game.scoreboards, game.sheet.formatter
    shares: list[list[Estimate]] = []
    for board in boards:
        report(len(shares), len(boards))
        shares.append(quick_chances(board, formatter.rules, game.playing, threads))
    return Course(
        list(map(capitalized, formatter.names)),
        [[share.value for share in own] for own in zip(*shares, strict=True)],
        [percent(share.value) for share in shares[-1]],
        small_print(itertools.chain(*shares), game.playing.table_in_words),
    )
