"""The score sheet, with a form for each round that can be told or corrected."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.grades import percent
from analysis.coaching.chances import quick_chances, small_print
from analysis.coaching.screen import Screen
from analysis.coaching.sheet import Sheet
from analysis.coaching.table.account import Account
from analysis.coaching.table.ending import Blank
from analysis.coaching.table.round import Round
from analysis.coaching.voice import Voice
from analysis.runs.runner import Progress
from analysis.stats.estimate import Estimate
from simcore.engine.scoreboard import RoundResult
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
    blanks: list[tuple[str, str, Blank]]  # with each the name, and how the line calls it


@dataclass(frozen=True)
class Scores:
    standings: list[Standing]
    rounds: list[list[Cell]]
    outlook: str
    ending: Form | None
    corrections: list[Form]


def scores_of(sheet: Sheet, screen: Screen | None, account: Account | None) -> Scores:
    voice, winners = sheet.voice, sheet.board.winners
    standings = [
        Standing(
            capitalized(voice.name(seat)),
            screen.places[seat].score if screen else score,
            screen.places[seat].goal if screen else "",
            seat == sheet.dealer and winners is None,
            seat in (winners or ()),
        )
        for seat, score in enumerate(sheet.board.scores)
    ]
    rounds = [list(map(Cell, result.points, result.laid)) for result in sheet.results]
    if not account:
        return Scores(standings, rounds, sheet.outlook(), None, [])
    ended = zip(account.rounds, account.moments[-1].sheet.results, strict=False)
    corrections = [
        _form(f"Correct round {number}", f"fix round {number}", each, voice, result)
        for number, (each, result) in enumerate(ended, 1)
    ]
    ending = _form(f"End of round {len(rounds) + 1}", "end", account.round, voice, None)
    return Scores(
        standings, rounds, sheet.outlook(), None if sheet.is_over else ending, corrections
    )


def _form(title: str, line: str, played: Round, voice: Voice, result: RoundResult | None) -> Form:
    blanks = [
        (voice.name(seat), f"seat {seat}", blank.filled(result, seat) if result else blank)
        for seat in range(voice.players)
        if (blank := played.blank(seat))
    ]
    return Form(title, line, blanks)


class Course(NamedTuple):
    """Each player's chance to win, before each round and after the last."""

    names: list[str]
    chances: list[list[float]]  # by player
    latest: list[str]
    small_print: str


def course_of(sheet: Sheet, threads: int, report: Progress) -> Course:
    shares: list[list[Estimate]] = []
    for board in sheet.scoreboards:
        report(len(shares), len(sheet.scoreboards))
        shares.append(quick_chances(board, sheet.voice.rules, threads))
    return Course(
        list(map(capitalized, sheet.voice.names)),
        [[share.value for share in own] for own in zip(*shares, strict=True)],
        [percent(share.value) for share in shares[-1]],
        small_print(itertools.chain(*shares)),
    )
