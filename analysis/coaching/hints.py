"""Advice as a player at the table is given it."""

import contextlib
import re
from collections.abc import Sequence

from analysis.coaching.advice.advice import Advice, advice_on
from analysis.coaching.advice.decision import decision_at
from analysis.coaching.advice.evaluation import USUAL_SEED, Verdict
from analysis.coaching.advice.grades import BEST, percent
from analysis.coaching.advice.move_rows import worth_showing
from analysis.coaching.advice.playing_on import PlayingOn
from analysis.coaching.chances import small_print
from analysis.coaching.formatter import Formatter
from analysis.coaching.player_names import PlayerNames
from analysis.coaching.typed_moves import parser_for, ways_to_play
from simcore.errors import InputError, quoted
from simcore.games import protocol_of
from simcore.notation.move_parser import moves_fitting
from simcore.notation.moves import Move, list_of_moves
from simcore.notation.position import Position
from simcore.prose import capitalized
from simcore.simulation.stepper import Stepper

_MOST_RANKED = 5
_FILLERS = {"and", "the", "a", "my", "not"}


def hint_for(position: Position, formatter: Formatter, playing: PlayingOn, threads: int) -> Advice:
    return advice_on(decision_at(position, formatter), playing, USUAL_SEED, threads)


def chance_after(verdict: Verdict, advice: Advice) -> str:
    return percent(advice.wins[verdict.candidate.text].value)


def _entry(verdict: Verdict, advice: Advice) -> str:
    move = advice.formatter.with_names(verdict.candidate.text)
    return f"{move} ({verdict.grade}, {chance_after(verdict, advice)}): {verdict.reason}."


def foremost(advice: Advice) -> list[Verdict]:
    """The first moves, and the best that lays or hits otherwise."""
    verdicts = worth_showing(advice.verdicts)
    other = next((v for v in verdicts if v.candidate.plan != verdicts[0].candidate.plan), None)
    return [v for place, v in enumerate(verdicts) if place < _MOST_RANKED or v is other]


def notes_on(advice: Advice) -> list[str]:
    terms = small_print([advice.wins[advice.verdicts[0].candidate.text]], advice.table_in_words)
    return [*advice.remarks, *advice.warnings, terms]


def hint_in(advice: Advice) -> list[str]:
    formatter, ranked = advice.formatter, foremost(advice)
    return [
        f"Best: {formatter.with_names(ranked[0].candidate.text)}. Type ok to play it.",
        *(f"  {place}. {_entry(verdict, advice)}" for place, verdict in enumerate(ranked, 1)),
        *notes_on(advice),
    ]


def _words_of(text: str) -> list[str]:
    return [word for word in re.findall(r"[\w=-]+", text.lower()) if word not in _FILLERS]


def typed_back(advice: Advice, typed: str) -> Verdict | None:
    """The move that is shown in just these words."""
    words, named = _words_of(typed), advice.formatter.with_names
    return next((v for v in advice.verdicts if _words_of(named(v.candidate.text)) == words), None)


def verdict_on(advice: Advice, typed: str, position: Position) -> Verdict:
    """On a move that is open now; or on the best candidate that ends with it, or else has it."""
    if exact := typed_back(advice, typed):
        return exact
    formatter, readings = advice.formatter, list[Move]()
    with contextlib.suppress(InputError):
        parser = parser_for(formatter, lambda: Stepper.at(position, formatter.rules))
        readings = parser.readings(PlayerNames(formatter).respelt(typed))
    for way in ways_to_play(readings, Stepper.at(position, formatter.rules))[:1]:
        choices = protocol_of(formatter.rules).choices
        steps = tuple((choices.index(move.choice), move.code) for move in way)
        if steps in advice.after_opening:
            return advice.after_opening[steps]
    with_those_cards = [
        Move.of(choice, choice.verb, each.groups)
        for each in readings[:1]
        for choice in protocol_of(formatter.rules).choices
        if each.groups
    ]
    for meant, first in [(readings, -1), (readings, 0), (with_those_cards, 0)]:
        for verdict in advice.verdicts:
            if _has(verdict.candidate.moves[first:], meant):
                return verdict
    moves = list_of_moves(
        [formatter.with_names(v.candidate.text) for v in worth_showing(advice.verdicts)]
    )
    raise InputError(f"{quoted(typed)} is not one of your moves now. They are: {moves}.")


def _has(moves: Sequence[Move], readings: list[Move]) -> bool:
    """Several cards may be spread over several moves, as in a pass."""
    spread = ([each.with_card(n) for n in range(len(each.cards))] for each in readings)
    return bool(moves_fitting(readings, moves)) or any(
        ones and all(moves_fitting([one], moves) for one in ones) for ones in spread
    )


def why_not(advice: Advice, typed: str, position: Position) -> str:
    verdict, best = verdict_on(advice, typed, position), advice.verdicts[0]
    if verdict.grade == BEST:
        return f"That is the best move. {capitalized(_entry(verdict, advice))}"
    cost = f"It gives away {percent(-verdict.gain.value)} of your chance to win. "
    entry, better = (_entry(each, advice) for each in (verdict, best))
    return f"{capitalized(entry)}\n{'' if verdict.is_tied else cost}The best is {better}"
