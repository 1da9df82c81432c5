"""Advice, tied to the cards and the buttons of a screen."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.advice import Advice
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.move_values import Verdict
from analysis.coaching.hints import foremost, notes_on
from analysis.coaching.screen import Screen
from analysis.coaching.taps import DECK, Tap, in_hand, lying
from simcore.notation.cards import less
from simcore.prose import capitalized


class Ranked(NamedTuple):
    move: str
    grade: str
    chance: str
    reason: str


@dataclass(frozen=True)
class Hint:
    screen: Screen
    ranked: list[Ranked]  # the foremost
    marks: list[str]  # the spots of the best move's cards
    answers: list[tuple[Tap, Ranked]]  # the best that can follow each tap, best first
    tap: str  # the line of the one that is the whole of the best move, if there is one
    notes: list[str]
    assumed: list[str]


def hint_of(advice: Advice, taps: Sequence[Tap] = ()) -> Hint:
    best, held = advice._verdicts[0], [card.code for card in advice._screen.hand]

    def ranked(verdict: Verdict) -> Ranked:
        move = capitalized(advice._formatter.with_names(verdict.line.text))
        return Ranked(move, verdict.grade, percent(verdict.win.value), capitalized(verdict.reason))

    marks = [*map(in_hand, less(held, best.line.hand)), *map(lying, less(best.line.hand, held))]
    answers = [(tap, verdict) for tap in taps if (verdict := _verdict_after(tap, advice))]
    answers.sort(key=lambda answer: advice._verdicts.index(answer[1]))
    return Hint(
        advice._screen,
        list(map(ranked, foremost(advice))),
        marks or ([DECK] if best.line.text == "draw" else []),
        [(tap, ranked(verdict)) for tap, verdict in answers],
        next((tap.line for tap in taps if tap.steps == best.line.steps), ""),
        notes_on(advice),
        advice.assumed[:-1],
    )


def _verdict_after(tap: Tap, advice: Advice) -> Verdict | None:
    """Lines that come to the same are listed once, so the tap may stand later in one."""
    verdicts = advice._verdicts
    begun = (each for each in verdicts if each.line.steps[: len(tap.steps)] == tap.steps)
    holding = (each for each in verdicts if tap.steps[-1] in each.line.steps)
    is_one_of_several = len({choice for choice, _ in verdicts[0].line.steps}) == 1
    return next(holding if is_one_of_several else itertools.chain(begun, holding), None)
