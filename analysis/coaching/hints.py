"""Advice as a player at the table is given it."""

import re

from analysis.coaching.advice.advice import Advice, advice_on
from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.grades import percent
from analysis.coaching.advice.move_values import Verdict
from analysis.coaching.advice.playing_on import playing_on
from analysis.coaching.chances import small_print
from analysis.coaching.voice import Voice
from simcore.errors import InputError, quoted
from simcore.notation.moves import list_of_moves, with_color_first, words_in
from simcore.prose import capitalized

_MOST_RANKED = 5
_EFFORT = 0.45  # of `advise`, so that a hint comes within a second
_FILLERS = {"and", "the", "a", "my", "not"}


def quick_advice(decision: Decision, threads: int) -> Advice:
    return advice_on(
        decision, playing_on(decision.judge, decision.players), 0, threads, effort=_EFFORT
    )


def _entry(verdict: Verdict, voice: Voice) -> str:
    move = voice.with_names(verdict.line.text)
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
    voice, ranked = advice._voice, foremost(advice)
    return [
        f"Best: {voice.with_names(ranked[0].line.text)}. Type ok to play it.",
        *(f"  {place}. {_entry(verdict, voice)}" for place, verdict in enumerate(ranked, 1)),
        *notes_on(advice),
    ]


def _words_of(text: str) -> list[str]:
    return [word for word in words_in(text) if word not in _FILLERS]


def typed_back(advice: Advice, typed: str) -> Verdict | None:
    """The move that is shown in just these words."""
    words, named = _words_of(typed), advice._voice.with_names
    return next((v for v in advice._verdicts if _words_of(named(v.line.text)) == words), None)


def verdict_on(advice: Advice, typed: str) -> Verdict:
    """The best of the moves that have all these words. A card alone is one that is given up."""
    voice = advice._voice
    words = _words_of(with_color_first(voice.rules.palette.plain(typed)))
    words = [voice.said(word.upper()).lower() for word in words]

    def has_all(text: str) -> bool:
        whole = _words_of(voice.with_names(text))
        return all(any(_fits(word, each) for each in whole) for word in words)

    if exact := typed_back(advice, typed):
        return exact
    for part in (lambda text: text.rpartition(", ")[2], str):
        if found := [v for v in advice._verdicts if words and has_all(part(v.line.text))]:
            return found[0]
    moves = list_of_moves([voice.with_names(row["move"]) for row in advice._moves.rows])
    raise InputError(f"{quoted(typed)} is none of your moves now. They are: {moves}.")


def _fits(word: str, whole: str) -> bool:
    if word.isdigit():
        return re.sub("^[^0-9=]*", "", whole) == word
    is_name = whole.isalpha() and word not in ("w", "s", "j")
    return word == whole.partition("=")[0] or (is_name and whole.startswith(word))


def why_not(advice: Advice, typed: str) -> str:
    verdict, best = verdict_on(advice, typed), advice._verdicts[0]
    if verdict is best:
        return f"That is the best move. {capitalized(_entry(best, advice._voice))}"
    cost = f"It gives away {percent(-verdict.gain.value)} of your chance to win. "
    entry, better = (_entry(each, advice._voice) for each in (verdict, best))
    return f"{capitalized(entry)}\n{cost if verdict.gain.sign < 0 else ''}The best is {better}"
