"""Advice, tied to the cards and the buttons of a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.coaching.advice.advice import Advice
from analysis.coaching.advice.evaluation import Verdict
from analysis.coaching.hints import chance_after, foremost, notes_on
from analysis.coaching.page.wording import without_commands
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
    best, held = advice.verdicts[0], [card.code for card in advice.screen.hand]

    def ranked(verdict: Verdict) -> Ranked:
        move = capitalized(advice.formatter.with_names(verdict.candidate.text))
        return Ranked(
            move, verdict.grade, chance_after(verdict, advice), capitalized(verdict.reason)
        )

    marks = [
        *map(in_hand, less(held, best.candidate.hand)),
        *map(lying, less(best.candidate.hand, held)),
    ]
    answers = [(tap, verdict) for tap in taps if (verdict := advice.after_opening.get(tap.steps))]
    answers.sort(key=lambda answer: advice.verdicts.index(answer[1]))
    return Hint(
        advice.screen,
        list(map(ranked, foremost(advice))),
        marks or ([DECK] if best.candidate.text == "draw" else []),
        [(tap, ranked(verdict)) for tap, verdict in answers],
        next((tap.line for tap in taps if tap.steps == best.candidate.steps), ""),
        [note for note in map(without_commands, notes_on(advice)) if note],
        advice.assumed[:-1],
    )
