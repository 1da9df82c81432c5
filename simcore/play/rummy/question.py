"""Read a question about one of the Phase 10 games."""

import itertools
import math
import re
from dataclasses import replace
from typing import TypeVar

from simcore.cards import SKIP
from simcore.errors import InputError
from simcore.games.rummy.state import SHOWN_CARDS
from simcore.play.question import Question
from simcore.play.rummy.advice import Observation, Rival
from simcore.rules.goals import Goal
from simcore.rules.lookup import read_goal
from simcore.rules.model import DEFAULT_PLAYERS
from simcore.rules.options import MeldRules
from simcore.rules.text.counts import read_count
from simcore.rules.text.laid import option_as, option_for

T = TypeVar("T")
_TYPICAL_LAID_SIZE = 3
_OUT_OF_REACH = 10**6  # as quickplay's target, for the scores are not known


def observation_of(question: Question) -> Observation:
    mine, theirs = _read_phases(question)
    texts = [part for text in question.table for part in re.split(r"[;|/\n]", text) if part.strip()]
    hand, face_up, gone, *laid = question.read_cards(texts, mine)
    has_laid = question.laid or len(hand) < question.rules.hand_size
    _check_cards(question, hand, face_up, has_laid, bool(laid))
    forms = question.rules.meld_rules
    options = [option_for(*typed, mine + theirs, forms) for typed in zip(texts, laid, strict=True)]
    others = _not_my_groups(laid, mine, forms) if has_laid else len(laid)
    sizes = _rival_sizes(question, math.ceil(others / len(mine[0].groups)))
    rules = question.rules
    goals = [*rules.phases, *(goal for goal in mine + theirs if goal not in rules.phases)]
    rivals = list(map(Rival, map(goals.index, _for_each(theirs or mine[:1], len(sizes))), sizes))
    on_table = [
        (rival.goal, group)
        for rival in rivals
        for group in range(
            len(goals[rival.goal].groups) if rival.size < question.rules.hand_size else 0
        )
    ]
    if unlisted := tuple(on_table[others:]):
        question.assumed.append(
            f"the opponents' groups that you left out ({len(unlisted)}) are guessed"
        )
    return Observation(
        rules=replace(
            rules, phases=tuple(goals), any_order=False, target=_OUT_OF_REACH, score_limit=0
        ),
        hand=hand,
        goals=list(map(goals.index, mine)),
        rivals=rivals,
        turns=question.read_turns(),
        face_up=face_up,
        gone=gone,
        melds=tuple(zip(options, laid, strict=True)),
        unlisted=unlisted,
        laid=has_laid,
    )


def _read_phases(question: Question) -> tuple[list[Goal], list[Goal]]:
    rules = question.rules
    most = SHOWN_CARDS if rules.is_quickplay else 1
    if len(question.phases) > most:
        raise InputError(f"Name at most {most} phase{'s' * (most > 1)} under these rules.")
    if question.thrown_by:
        raise InputError("--thrown-by is for mahjong. Leave it out.")
    if question.their_phases and rules.is_quickplay:
        raise InputError("In quickplay all share the face-up cards. Leave out --their-phases.")
    if len(question.phases) < most:
        question.assumed.append("no other phase card is face up")
    if not question.their_phases and not rules.is_quickplay:
        question.assumed.append("the opponents are on your phase")
    mine = [question.scored(read_goal(phase, rules)) for phase in question.phases]
    return mine, [read_goal(phase, rules) for phase in question.their_phases]


def _check_cards(
    question: Question, hand: list[int], face_up: list[int], has_laid: bool, has_table: bool
) -> None:
    dealt = question.rules.hand_size
    usual = f"A hand has {dealt} cards, or {dealt + 1} after the draw, and this has {len(hand)}."
    if not 1 <= len(hand) <= question.rules.hand_size + (not has_laid):
        raise InputError(usual)
    if has_laid and not has_table:
        remedy = "If you have laid, give the groups on the table with --table."
        raise InputError(remedy if question.laid else f"{usual} {remedy}")
    if len(face_up) > 1 and not question.rules.boneyard:
        raise InputError("Only one card is face up under these rules. Give the others with --seen.")
    if SKIP in face_up and question.rules.boneyard:
        raise InputError("A skip never lies in the boneyard. Give it with --seen.")


def _not_my_groups(laid: list[list[int]], mine: list[Goal], forms: MeldRules) -> int:
    for phase in mine:
        fitting = [
            [n for n, cards in enumerate(laid) if option_as(g, cards, forms)] for g in phase.groups
        ]
        # A group never needs more candidates than the phase has groups.
        picks = itertools.product(*(places[: len(fitting)] for places in fitting))
        if any(len(set(pick)) == len(pick) for pick in picks):
            return len(laid) - len(phase.groups)
    raise InputError(f"You have laid, so --table must hold your own groups too: {mine[0]}.")


def _rival_sizes(question: Question, likely_laid: int) -> list[int]:
    listed = max(len(question.their_phases), len(question.their_cards))
    if question.players is None and listed < 2:
        question.assumed.append(f"{DEFAULT_PLAYERS} players")
    implied = listed + 1 if listed > 1 else DEFAULT_PLAYERS
    rivals = question.rules.read_players(question.players, implied) - 1
    if question.their_cards:
        sizes = [
            read_count(size, "their cards", question.rules.hand_size)
            for size in question.their_cards
        ]
        return _for_each(sizes, rivals)
    laid, kept = min(likely_laid, rivals), min(_TYPICAL_LAID_SIZE, question.rules.hand_size - 1)
    some = f"{laid} of the opponents laid and kept {kept} cards (the next player last)"
    question.assumed.append(some if laid else "no opponent has laid")
    return [question.rules.hand_size] * (rivals - laid) + [kept] * laid


def _for_each(values: list[T], rivals: int) -> list[T]:
    if len(values) not in (1, rivals):
        raise InputError(f"Give one value for all opponents, or one for each of the {rivals}.")
    return values * (rivals // len(values))
