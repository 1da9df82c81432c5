"""`advise`: rank the moves in a position."""

import re
from collections.abc import Sequence

from analysis.coaching.advice.advice import Advice, advice_on
from analysis.coaching.advice.decision import Decision, decision_at, decision_in
from analysis.coaching.advice.evaluation import GAME, ROUND, USUAL_SEED
from analysis.coaching.advice.playing_on import Named, playing_on
from analysis.coaching.advice.question import Question, decision_of
from analysis.coaching.records import bots_in, game_in
from analysis.runs.settings import read_threads
from analysis.storage.disk import Folder
from simcore.errors import InputError, quoted
from simcore.limits import MAX_SAMPLES
from simcore.prose import capitalized
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count, numbers_in_list, read_count, read_seed
from simcore.rules.text.words import as_list
from simcore.simulation.evaluator import compile_for_advice
from simcore.simulation.game import Game


def advise(
    hand: str = "",
    phase: str | int | Sequence[str | int] = (),
    *,
    top: str = "",
    table: str | Sequence[str] = (),
    seen: str = "",
    their_phases: str | Sequence[str | int] = (),
    their_cards: str | Sequence[Count] = (),
    laid: bool = False,
    saved: str = "",
    has_saved: bool = False,
    turns: Count | None = None,
    thrown_by: str | None = None,
    passing: Count | None = None,
    score: Count | None = None,
    their_scores: str | Sequence[Count] = (),
    their_takes: str | Sequence[str] = (),
    their_discards: str | Sequence[str] = (),
    round: Count | None = None,
    position: Game | Folder | None = None,
    goal: str = GAME,
    policy: Named = None,
    rules: RulesSource = "phase10",
    players: Count | None = None,
    samples: Count | None = None,
    seed: Count | None = None,
    threads: Count | None = None,
) -> Advice:
    """Rank the moves in a position by the chance to win. docs/advice.md describes each argument.

    `position` is a `Game`, or the file of a position or record. It stands for all the rest.
    """
    question = Question(
        rules=load_rules(rules),
        hand=hand,
        phases=_listed(phase),
        top=top,
        table=_listed(table),
        seen=seen,
        players=players,
        their_phases=_numbers(their_phases),
        their_cards=_numbers(their_cards),
        laid=laid,
        saved=saved,
        has_saved=bool(has_saved),
        turns=turns,
        thrown_by=thrown_by,
        passing=passing,
        score=score,
        their_scores=_numbers(their_scores),
        their_takes=_by_opponent(their_takes),
        their_discards=_by_opponent(their_discards),
        round=round,
    )
    if (aim := str(goal).strip().lower()) not in (GAME, ROUND):
        raise InputError(f"The goal is '{GAME}' or '{ROUND}', not {quoted(goal)}.")
    wanted = None if samples is None else read_count(samples, "samples", MAX_SAMPLES, 2)
    settings = read_seed(seed or USUAL_SEED), read_threads(threads), aim, wanted
    if position is not None:
        found = _whole(position, question)
    elif hand and question.phases:
        compile_for_advice(question.rules)
        found = decision_of(question)
    else:
        raise InputError(
            "Give a hand, and the phase, phase cards, board or rows that it is for (--phase). "
            "Or name a file with --position."
        )
    playing = playing_on(
        found.judge, found.players, policy, bots_in(position), found.seat, aim == ROUND
    )
    return advice_on(found, playing, *settings, question.assumed)


def _whole(given: Game | Folder, question: Question) -> Decision:
    found = game_in(given)
    is_usual = question.rules in (load_rules("phase10"), found.rules)
    if question != Question(question.rules) or not is_usual:
        raise InputError("A position has its own cards, scores and rules. Leave those options out.")
    if isinstance(found, Game):
        return decision_in(found)
    if reason := found.round.why_no_advice():
        raise InputError(
            "That table needs more, by `meldlab table`. "
            + capitalized(found.formatter.said(reason))
        )
    return decision_at(found.round.position, found.formatter)


def _listed(given: object) -> list[str]:
    return [str(item) for item in as_list(given) if item is not None and str(item).strip()]


def _numbers(given: object) -> list[str]:
    """As `_listed`, but "3, 4 2" is three entries."""
    entries: list[str] = []
    for text in _listed(given):
        entries += numbers_in_list(text) if re.fullmatch("[0-9,; ]+", text) else [text]
    return entries


def _by_opponent(given: object) -> list[str]:
    parts = [
        part for text in as_list(given or ()) for part in re.split(r"[;|/\n]", str(text or ""))
    ]
    return parts if "".join(parts).strip() else []
