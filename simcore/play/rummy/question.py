"""Read a question about one of the Phase 10 games."""

import itertools
import math
import re
from collections import Counter
from dataclasses import replace

from simcore.cards import SKIP
from simcore.errors import InputError
from simcore.play.family import Family
from simcore.play.question import Question, for_each
from simcore.play.rummy.typed_phases import TypedPhases
from simcore.play.rummy.typed_position import Observation, Player
from simcore.play.scoreboard import Scoreboard
from simcore.rules.goals import Goal
from simcore.rules.model import DEFAULT_PLAYERS
from simcore.rules.options import MeldRules
from simcore.rules.text.counts import read_count
from simcore.rules.text.hands import check_supply, require_colors, with_colors
from simcore.rules.text.laid import option_as, option_for

_TYPICAL_LAID_SIZE = 3


def observation_of(question: Question, family: Family) -> Observation:
    if question.thrown_by or question.passing is not None:
        raise InputError("--thrown-by and --passing are for mahjong. Leave them out.")
    rules, phases = question.rules, TypedPhases(question)
    mine, theirs = (
        [phases.goals[goal] for goal in typed] for typed in (phases.mine, phases.theirs)
    )
    texts = [part for text in question.table for part in re.split(r"[;|/\n]", text) if part.strip()]
    hand, face_up, gone, *laid = question.read_cards(texts, mine)
    has_laid = question.laid or len(hand) < rules.hand_size
    _check_cards(question, hand, face_up, has_laid, bool(laid))
    forms = rules.meld_rules
    options = [option_for(*typed, mine + theirs, forms) for typed in zip(texts, laid, strict=True)]
    own = _own_phase(laid, mine, forms) if has_laid else 0
    others = len(laid) - has_laid * len(mine[own].groups)
    sizes = _rival_sizes(question, math.ceil(others / len(mine[0].groups)))
    scores = family.checked(Scoreboard(question.read_scores(len(sizes)))).scores
    players = [
        Player(*standing, size, size < rules.hand_size if seat else has_laid, scores[seat])
        for seat, (standing, size) in enumerate(
            zip(phases.standings(own, len(sizes)), [len(hand), *sizes], strict=True)
        )
    ]
    placed = [*hand, *face_up, *gone, *itertools.chain(*laid)]
    players[1:], discarded = _with_tells(question, players[1:], phases.goals, placed)
    on_table = [
        (rival.goal, group)
        for rival in players[1:]
        for group in range(len(phases.goals[rival.goal].groups) * rival.laid)
    ]
    if unlisted := tuple(on_table[others:]):
        question.assumed.append(
            f"the opponents' groups that you left out ({len(unlisted)}) are guessed"
        )
    return Observation(
        goals=tuple(phases.goals),
        any_order=phases.any_order,
        hand=hand,
        shown=phases.mine,
        players=players,
        round=question.read_round(players[0].phase),
        turns=question.read_turns(),
        face_up=face_up,
        gone=gone + discarded,
        melds=tuple(zip(options, laid, strict=True)),
        unlisted=unlisted,
    )


def _with_tells(
    question: Question, rivals: list[Player], goals: list[Goal], placed: list[int]
) -> tuple[list[Player], list[int]]:
    """The rivals with what they took and threw, and those of their discards that are gone."""
    copies, told = question.rules.copies, []
    takes, discards = (
        question.read_tells(texts, len(rivals))
        for texts in (question.their_takes, question.their_discards)
    )
    for rival, took, threw in zip(rivals, takes, discards, strict=True):
        if goals[rival.goal].needs_colors:
            require_colors(took + threw, goals[rival.goal])
        if SKIP in took:
            raise InputError("Nobody may take a skip. Leave it out of --their-takes.")
        held = [*(Counter(took) - Counter(threw)).elements()] * (not rival.laid)
        if len(held) > rival.size:
            raise InputError("An opponent took more than a hand holds. Give their discards too.")
        check_supply(placed + held, copies)
        known = with_colors(placed + held, copies)[len(placed) :]
        placed = placed + known
        taken, refused = (
            tuple(with_colors([card], copies)[0] for card in cards) for cards in (took, threw)
        )
        told.append(replace(rival, known=tuple(known), taken=taken, refused=refused))
    lying = Counter(itertools.chain(*discards)) - Counter(itertools.chain(*takes))
    return told, question.still_gone(lying, placed)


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


def _own_phase(laid: list[list[int]], mine: list[Goal], forms: MeldRules) -> int:
    for index, phase in enumerate(mine):
        fitting = [
            [n for n, cards in enumerate(laid) if option_as(g, cards, forms)] for g in phase.groups
        ]
        # A group never needs more candidates than the phase has groups.
        picks = itertools.product(*(places[: len(fitting)] for places in fitting))
        if any(len(set(pick)) == len(pick) for pick in picks):
            return index
    raise InputError(f"You have laid, so --table must hold your own groups too: {mine[0]}.")


def _rival_sizes(question: Question, likely_laid: int) -> list[int]:
    lists = (question.their_phases, question.their_cards, question.their_scores)
    listed = max(map(len, [*lists, question.their_takes, question.their_discards]))
    if question.players is None and listed < 2:
        question.assumed.append(f"{DEFAULT_PLAYERS} players")
    implied = listed + 1 if listed > 1 else DEFAULT_PLAYERS
    rivals = question.rules.read_players(question.players, implied) - 1
    if question.their_cards:
        sizes = [
            read_count(size, "their cards", question.rules.hand_size)
            for size in question.their_cards
        ]
        return for_each(sizes, rivals)
    laid, kept = min(likely_laid, rivals), min(_TYPICAL_LAID_SIZE, question.rules.hand_size - 1)
    some = f"{laid} of the opponents laid and kept {kept} cards (the next player last)"
    question.assumed.append(some if laid else "no opponent has laid")
    return [question.rules.hand_size] * (rivals - laid) + [kept] * laid
