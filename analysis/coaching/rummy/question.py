"""Read a question about one of the Phase 10 games."""

import itertools
import re
from collections import Counter

from analysis.coaching.advice.decision import Decision
from analysis.coaching.advice.question import Question, for_each
from analysis.coaching.formatter import Formatter
from analysis.coaching.rummy.decision import CardDecision
from analysis.coaching.rummy.owners import (
    LaidGroup,
    Lay,
    Owner,
    Placing,
    as_understood,
    placing_of,
    require_each_layable,
)
from analysis.coaching.rummy.typed_phases import TypedPhases
from simcore.cards import COLORLESS, SKIP, members
from simcore.errors import InputError
from simcore.limits import MAX_TURNS
from simcore.notation.cards import Cards, Laid, split_meanings
from simcore.notation.position import Holding
from simcore.notation.rummy.position import GroupPosition, RummyPosition, RummySeat
from simcore.prose import counted
from simcore.rules.goals import Goal, Group
from simcore.rules.model import DEFAULT_PLAYERS, Rules
from simcore.rules.text.counts import read_count
from simcore.rules.text.hands import check_supply, require_colors, with_colors

_TYPICAL_LAID_SIZE = 3


def decision_for(question: Question) -> Decision:
    if question.thrown_by or question.passing is not None:
        raise InputError("--thrown-by and --passing are for mahjong. Leave them out.")
    rules, phases = question.rules, TypedPhases(question)
    parts = [part.strip() for text in question.table for part in re.split(r"[;|/\n]", text)]
    texts = [_with_size(part, question, phases) for part in parts if part]
    typed = list(map(split_meanings, texts))
    mine = [phases.goals[goal] for goal in phases.mine]
    others = [question.saved, *(cards for cards, _ in typed)]
    hand, face_up, gone, saved, *laid = question.read_cards(others, mine)
    has_laid = question.laid or len(hand) < rules.hand_size
    _check_cards(question, hand, face_up, has_laid, bool(laid))
    table = [
        LaidGroup(
            text, Laid.of(cards, meanings), max(question.cards_in(bare), default=0) < COLORLESS
        )
        for text, (bare, meanings), cards in zip(texts, typed, laid, strict=True)
    ]
    sizes = _rival_sizes(question)
    has_drawn = not face_up if has_laid else len(hand) > rules.hand_size
    lays = _placing(table, phases, rules, sizes, len(hand) - has_drawn if has_laid else None)
    goals = {seat: lay.goal for seat, lay in lays.items()}
    position = _seated(question, phases, goals, len(sizes))
    me, opening = position.seats[0], "retrieve" if rules.save_pile else "take"
    me.hand, position.choice = Holding(hand), "lay" if has_drawn else opening
    me.saved, me.has_saved = Holding(saved), question.has_saved
    if rules.save_pile:
        question.assumed.append("the opponents have no saved cards")
    held = _with_typical(question, sizes, goals, phases.goals)
    placed = [*hand, *saved, *face_up, *gone, *itertools.chain(*laid)]
    gone += _add_rivals_cards(question, position.seats[1:], held, phases, placed)
    position.groups = [
        GroupPosition(seat, Laid() if at is None else as_understood(table[at], due[n], rules))
        for seat, lay in lays.items()
        if (due := phases.goals[lay.goal].groups)
        for n, at in enumerate(lay.groups)
    ]
    if unlisted := sum(not group.cards for group in position.groups):
        question.assumed.append(f"the opponents' groups that you left out ({unlisted}) are guessed")
    if rules.uncovers_discards:
        below = "the cards seen lie in the discard pile as listed, from the top down"
        question.assumed.append(below if gone else "no other discard can be taken")
    if rules.boneyard:
        position.face_up, position.out_of_play = Cards(face_up), Cards(gone)
    elif has_drawn:
        position.face_up = Cards(face_up + gone)
    else:
        position.top, position.face_up = Cards(face_up), Cards(gone)
    is_declaring = phases.declares and len(phases.mine) > 1
    if is_declaring:
        _open_the_round(question, position, has_drawn or has_laid or bool(laid))
    turns = 0 if is_declaring else question.read_turns()
    position.turn = min(turns * len(position.seats), MAX_TURNS - 1)
    for seat in position.seats:
        seat.draws = max(turns - len(seat.taken), 0)
    formatter = Formatter(phases.rules, len(position.seats), typed=question.names)
    return CardDecision(position, formatter, rules)


def _open_the_round(question: Question, position: RummyPosition, has_begun: bool) -> None:
    """The asker is to declare."""
    if has_begun or question.has_saved or question.turns or question.their_takes:
        raise InputError("The round has begun, so name only the phase that you declared.")
    position.choice = "declare"
    position.starter = 1 if question.their_phases else 0
    position.seats[position.starter].skipped = SKIP in position.top + position.out_of_play
    question.assumed.append(f"you declare {'last' if position.starter else 'first'}")


def _seated(
    question: Question, phases: TypedPhases, laid: dict[int, int], rivals: int
) -> RummyPosition:
    """With the phases and the scores."""
    rules, standings = phases.rules, phases.standings(laid, rivals)
    on_phases = () if rules.is_quickplay else tuple(phase + 1 for _, phase, _ in standings)
    board = question.read_scoreboard(rivals, on_phases)
    position = RummyPosition(round=board.round)
    if rules.is_quickplay:
        position.phase_cards = [goal + 1 for goal in dict.fromkeys(phases.mine)]
    for number, (goal, phase, made) in enumerate(standings):
        seat = RummySeat(board.scores[number], laid=goal + 1 if number in laid else False)
        if rules.any_order:
            seat.made = [each + 1 for each in members(made)]
            is_told = phases.theirs or number in laid if number else len(phases.mine) == 1
            seat.declared = goal + 1 if phases.declares and is_told else None
        elif rules.plays_in_order:
            seat.phase, seat.goal = phase + 1, None if goal == phase else goal + 1
        position.seats.append(seat)
    return position


def _add_rivals_cards(
    question: Question,
    rivals: list[RummySeat],
    sizes: list[int],
    phases: TypedPhases,
    placed: list[int],
) -> list[int]:
    """What they took and threw. Returns those of their discards that are gone."""
    copies = question.rules.copies
    takes, discards = (
        question.read_by_opponent(texts, len(rivals))
        for texts in (question.their_takes, question.their_discards)
    )
    for seat, (rival, size, took, threw) in enumerate(
        zip(rivals, sizes, takes, discards, strict=True), 1
    ):
        goal = phases.goals[
            rival.laid - 1 if rival.laid else phases.likely_for(seat, len(rivals))[0]
        ]
        if goal.needs_colors:
            require_colors(took + threw, goal)
        if barred := [card for card in took if not question.rules.can_take(card)]:
            name = "skip" if barred[0] == SKIP else "wild"
            raise InputError(f"Nobody may take a {name}. Leave it out of --their-takes.")
        held = [] if rival.laid else [*(Counter(took) - Counter(threw)).elements()]
        if len(held) > size:
            raise InputError("An opponent took more than a hand holds. Give their discards too.")
        check_supply(placed + held, copies)
        rival.known = Cards(with_colors(placed + held, copies)[len(placed) :])
        rival.hand, placed = Holding.of(rival.known, size), [*placed, *rival.known]
        rival.taken, rival.refused = (
            Cards(with_colors([card], copies)[0] for card in cards if card != SKIP)
            for cards in (took, threw)
        )
    lying = Counter(itertools.chain(*discards)) - Counter(itertools.chain(*takes))
    return question.still_gone(lying, placed)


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
    found = placing_of(table, likely, goals, forms)
    found = placing_of(table, possible, goals, forms) if found is None else found
    if found is None:
        unbound = {seat: each._replace(is_whole=False) for seat, each in possible.items()}
        if own and (not rivals or placing_of(table, unbound, goals, forms) is not None):
            raise InputError(
                "You have laid, so --table must hold your own groups, and others only for "
                f"opponents who have laid: {goals[phases.mine[0]]}."
            )
        raise InputError(
            "The table has more groups than the players who have laid can have made. Check "
            "--their-cards and --their-phases."
        )
    for seat in (seat for seat, size in rivals.items() if size and seat not in found):
        goal = (likely[seat].goals or possible[seat].goals)[0]
        found[seat] = Lay(goal, (None,) * len(goals[goal].groups))
    return found


def _rival_sizes(question: Question) -> list[int | None]:
    """Only lists with a number for each opponent say how many there are."""
    listed = max(map(len, [question.their_phases, question.their_cards, question.their_scores]))
    if question.players is None and listed < 2:
        question.assumed.append(f"{DEFAULT_PLAYERS} players")
    implied = listed + 1 if listed > 1 else DEFAULT_PLAYERS
    rivals = question.rules.read_players(question.players, implied) - 1
    dealt = question.rules.hand_size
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
