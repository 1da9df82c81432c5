"""Read a question about one of the Phase 10 games."""

import itertools
import re
from collections import Counter
from dataclasses import replace

from simcore.cards import COLORLESS, SKIP
from simcore.errors import InputError
from simcore.play.family import Family
from simcore.play.question import Question, for_each
from simcore.play.rummy.owners import (
    LaidGroup,
    Lay,
    Owner,
    Placing,
    placing_of,
    require_each_layable,
)
from simcore.play.rummy.typed_phases import TypedPhases
from simcore.play.rummy.typed_position import Observation, Player
from simcore.prose import counted
from simcore.rules.goals import Goal, Group
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.counts import read_count
from simcore.rules.text.hands import check_supply, require_colors, with_colors

_TYPICAL_LAID_SIZE = 3


def observation_of(question: Question, family: Family) -> Observation:
    if question.thrown_by or question.passing is not None:
        raise InputError("--thrown-by and --passing are for mahjong. Leave them out.")
    rules, phases = question.rules, TypedPhases(question)
    parts = [part.strip() for text in question.table for part in re.split(r"[;|/\n]", text)]
    texts = [_with_size(part, question, phases) for part in parts if part]
    hand, face_up, gone, *laid = question.read_cards(texts, [phases.goals[g] for g in phases.mine])
    has_laid = question.laid or len(hand) < rules.hand_size
    _check_cards(question, hand, face_up, has_laid, bool(laid))
    table = [
        LaidGroup(text, tuple(cards), max(question.cards_in(text), default=0) < COLORLESS)
        for text, cards in zip(texts, laid, strict=True)
    ]
    sizes = _rival_sizes(question)
    kept = len(hand) - (not face_up)  # once the turn is over
    lays, options = _placing(table, phases, rules, sizes, kept if has_laid else None)
    goals = {seat: lay.goal for seat, lay in lays.items()}
    standings = phases.standings(goals, len(sizes))
    on_phases = () if rules.is_quickplay else tuple(phase + 1 for _, phase, _ in standings)
    board = family.checked(question.read_scoreboard(len(sizes), on_phases))
    question.assume_round(board)
    held = [len(hand), *_with_typical(question, sizes, goals, phases.goals)]
    players = [
        Player(*standing, held[seat], seat in lays, board.scores[seat])
        for seat, standing in enumerate(standings)
    ]
    placed = [*hand, *face_up, *gone, *itertools.chain(*laid)]
    players[1:], discarded = _with_tells(question, players[1:], phases.goals, placed)
    if unlisted := tuple((lay.goal, group) for lay in lays.values() for group in lay.unlisted):
        question.assumed.append(
            f"the opponents' groups that you left out ({len(unlisted)}) are guessed"
        )
    return Observation(
        goals=tuple(phases.goals),
        any_order=phases.any_order,
        hand=hand,
        shown=phases.mine,
        players=players,
        round=board.round or 0,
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
        if barred := [card for card in took if not question.rules.can_take(card)]:
            name = "skip" if barred[0] == SKIP else "wild"
            raise InputError(f"Nobody may take a {name}. Leave it out of --their-takes.")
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


def _with_size(text: str, question: Question, phases: TypedPhases) -> str:
    """On the table, "8s" is a set as large as any of the phases named lays."""
    several = re.fullmatch(r"(?:the )?([0-9]+)['\u2019]?s", text.lower())
    sizes = [
        group.size
        for goal in phases.mine + phases.theirs
        for group in phases.goals[goal].groups
        if isinstance(group, Group) and group.pattern == "set"
    ]
    if not (several and sizes):
        return text
    question.assumed.append(f"the {several[1]}s on the table are {counted(max(sizes), 'card')}")
    return " ".join([several[1]] * max(sizes))


def _placing(
    table: list[LaidGroup],
    phases: TypedPhases,
    rules: Rules,
    sizes: list[int | None],
    kept: int | None,
) -> Placing:
    """Opponents are on the phases named or assumed, unless the table rules an assumed one out."""
    goals, forms = phases.goals, rules.meld_rules

    def owner(seat: int, candidates: list[int], size: int | None) -> Owner:
        fitting = [goal for goal in candidates if goals[goal].size + (size or 0) <= rules.hand_size]
        return Owner(tuple(fitting), seat == 0)

    own = {} if kept is None else {0: owner(0, phases.mine, kept)}
    rivals = {seat: size for seat, size in enumerate(sizes, 1) if size != rules.hand_size}
    if None in sizes:  # the next player is the last to be taken to have laid
        rivals = dict(reversed(rivals.items()))
    likely, possible = (
        own | {seat: owner(seat, candidates(seat, len(sizes)), n) for seat, n in rivals.items()}
        for candidates in (phases.likely_for, phases.possible_for)
    )
    for seat in (seat for seat, each in possible.items() if not each.goals):
        who, size = (f"opponent {seat}", rivals[seat]) if seat else ("you", kept)
        raise InputError(
            f"After laying such a phase, {who} cannot be left with {counted(size, 'card')} of "
            f"{rules.hand_size}. Check the cards and the phases."
        )
    if in_use := {goal for each in possible.values() for goal in each.goals}:
        require_each_layable(table, [goals[goal] for goal in sorted(in_use)], forms)
    found = placing_of(table, likely, goals, forms) or placing_of(table, possible, goals, forms)
    if not found:
        unbound = {seat: each._replace(is_whole=False) for seat, each in possible.items()}
        if own and (not rivals or placing_of(table, unbound, goals, forms)):
            raise InputError(
                "You have laid, so --table must hold your own groups, and others only for "
                f"opponents who have laid: {goals[phases.mine[0]]}."
            )
        raise InputError(
            "The table has more groups than the players who have laid can have made. Check "
            "--their-cards and --their-phases."
        )
    for seat in (seat for seat, size in rivals.items() if size and seat not in found[0]):
        goal = (likely[seat].goals or possible[seat].goals)[0]
        found[0][seat] = Lay(goal, tuple(range(len(goals[goal].groups))))
    return found


def _rival_sizes(question: Question) -> list[int | None]:
    """Only lists with a number for each opponent say how many there are."""
    listed = max(map(len, [question.their_phases, question.their_cards, question.their_scores]))
    if question.players is None and listed < 2:
        question.assumed.append(f"{DEFAULT_PLAYERS} players")
    implied = listed + 1 if listed > 1 else DEFAULT_PLAYERS
    rivals, dealt = (
        question.rules.read_players(question.players, implied) - 1,
        question.rules.hand_size,
    )
    sizes: list[int | None] = [read_count(n, "their cards", dealt) for n in question.their_cards]
    return for_each(sizes or [None], rivals)


def _with_typical(
    question: Question, sizes: list[int | None], laid: dict[int, int], goals: list[Goal]
) -> list[int]:
    dealt = question.rules.hand_size
    typical = {
        seat: max(min(_TYPICAL_LAID_SIZE, dealt - goals[goal].size), 1)
        for seat, goal in sorted(laid.items())
        if seat and not sizes[seat - 1]
    }
    if None in sizes:
        question.assumed += [
            f"opponent {seat} has laid and kept {counted(size, 'card')}"
            for seat, size in typical.items()
        ] or ["no opponent has laid"]
    return [size or typical.get(seat, dealt) for seat, size in enumerate(sizes, 1)]
