"""Advice as a player at the table is given it."""

import contextlib
import re
from collections.abc import Sequence

from analysis.coaching.advice.advice import Advice, advice_on
from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.move_values import Verdict
from analysis.coaching.advice.playing_on import playing_on
from analysis.coaching.chances import small_print
from analysis.coaching.formatter import Formatter
from analysis.coaching.people import People
from analysis.coaching.typed_moves import parser_for
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.notation.move_parser import moves_fitting
from simcore.notation.moves import Move, list_of_moves
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.stepper import Stepper

_MOST_RANKED = 5
_EFFORT = 0.45  # of `advise`, so that a hint comes within a second
_FILLERS = {"and", "the", "a", "my", "not"}


def quick_advice(decision: Decision, threads: int) -> Advice:
    return advice_on(
        decision, playing_on(decision.judge, decision.players), 0, threads, effort=_EFFORT
    )


def _entry(verdict: Verdict, formatter: Formatter) -> str:
    move = formatter.with_names(verdict.line.text)
    return f"{move} ({verdict.grade}, {percent(verdict.win.value)}): {verdict.reason}."


def foremost(advice: Advice) -> list[Verdict]:
    """The first moves, and the best that lays or hits otherwise."""
    listed = {row["move"] for row in advice._moves.rows}
    verdicts = [verdict for verdict in advice._verdicts if verdict.line.text in listed]
    other = next((v for v in verdicts if v.line.plan != verdicts[0].line.plan), None)
    return [v for place, v in enumerate(verdicts) if place < _MOST_RANKED or v is other]


def notes_on(advice: Advice) -> list[str]:
    terms = small_print([advice._verdicts[0].win], "you go on playing well against experts")
    return [*advice.remarks, *advice.warnings, terms]


def hint_in(advice: Advice) -> list[str]:
    formatter, ranked = advice._formatter, foremost(advice)
    return [
        f"Best: {formatter.with_names(ranked[0].line.text)}. Type ok to play it.",
        *(f"  {place}. {_entry(verdict, formatter)}" for place, verdict in enumerate(ranked, 1)),
        *notes_on(advice),
    ]


def _words_of(text: str) -> list[str]:
    return [word for word in re.findall(r"[\w=-]+", text.lower()) if word not in _FILLERS]


def typed_back(advice: Advice, typed: str) -> Verdict | None:
    """The move that is shown in just these words."""
    words, named = _words_of(typed), advice._formatter.with_names
    return next((v for v in advice._verdicts if _words_of(named(v.line.text)) == words), None)


def verdict_on(advice: Advice, typed: str, position: Position) -> Verdict:
    """The best line that ends with the move that is typed, or else has it anywhere."""
    if exact := typed_back(advice, typed):
        return exact
    formatter, readings = advice._formatter, list[Move]()
    with contextlib.suppress(InputError):
        parser = parser_for(formatter, lambda: Stepper.at(position, formatter.rules))
        readings = parser.readings(People(formatter).respelt(typed))
    with_those_cards = [
        Move.of(choice, choice.verb, each.groups)
        for each in readings[:1]
        for choice in protocol_of(formatter.rules).choices
        if each.groups
    ]
    for meant, first in [(readings, -1), (readings, 0), (with_those_cards, 0)]:
        for verdict in advice._verdicts:
            if _has(verdict.line.moves[first:], meant):
                return verdict
    moves = list_of_moves([formatter.with_names(row["move"]) for row in advice._moves.rows])
    raise InputError(f"{quoted(typed)} is none of your moves now. They are: {moves}.")


def _has(moves: Sequence[Move], readings: list[Move]) -> bool:
    """Several cards may be spread over several moves, as in a pass."""
    spread = ([each.with_card(n) for n in range(len(each.cards))] for each in readings)
    return bool(moves_fitting(readings, moves)) or any(
        ones and all(moves_fitting([one], moves) for one in ones) for ones in spread
    )


def why_not(advice: Advice, typed: str, position: Position) -> str:
    verdict, best = verdict_on(advice, typed, position), advice._verdicts[0]
    if verdict is best:
        return f"That is the best move. {capitalized(_entry(best, advice._formatter))}"
    cost = f"It gives away {percent(-verdict.gain.value)} of your chance to win. "
    entry, better = (_entry(each, advice._formatter) for each in (verdict, best))
    return f"{capitalized(entry)}\n{cost if verdict.gain.sign < 0 else ''}The best is {better}"
