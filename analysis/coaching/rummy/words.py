"""What a person at the table sees and hears of one of the Phase 10 games."""

import re
from collections.abc import Sequence
from typing import Any

from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import Card, Place, Screen, shown
from analysis.coaching.sheet import Sheet
from simcore.cards import SKIP
from simcore.engine.choices import Argument
from simcore.notation.cards import Laid, card_text
from simcore.notation.moves import Move
from simcore.notation.rummy.moves import stands_for
from simcore.notation.rummy.position import RummyPosition, RummySeat
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import SHOWN_CARDS, Rules
from simcore.simulation.stepper import Stepper


def card_word(rules: Rules) -> str:
    return "tile" if rules.boneyard else "card"


def heading(rules: Rules, seats: list[Any]) -> str:
    """What a replay says about a round before its first move, from its rows."""
    return (
        f", phases {', '.join(str(seat.phase) for seat in seats)}" if rules.plays_in_order else ""
    )


def naming(rules: Rules, action: str, value: int) -> str:
    """What the value of an event stands for."""
    if action not in ("show", "phase", "bonus", "declare"):
        return ""
    goal = rules.phases[value - 1]
    return f"{goal}, worth {goal.points}" if goal.points else str(goal)


def screen_in(position: RummyPosition, formatter: Formatter, is_resorted: bool) -> Screen:
    """The hand is sorted as its phase suggests, or else the other way."""
    rules, me = formatter.rules, None if formatter.me is None else position.seats[formatter.me]
    goals = open_goals(position, me, rules) if me and not me.laid else {}
    by_color = bool(goals) and all(goal.needs_colors for goal in goals.values())
    if rules.is_quickplay:
        goals = {number: rules.goals[number - 1] for number in position.phase_cards}
    piles = {"Face up": position.top or position.face_up} if rules.boneyard or position.top else {}
    piles |= {"Your saved cards": me.saved} if me and me.saved else {}
    limit = f" of at most {rules.round_limit}" if rules.round_limit else ""
    has_choice = not (rules.plays_in_order or (me and me.declared))
    return Screen(
        f"Round {(position.round or 0) + 1}{', a tie-break' if position.tiebreak else limit}",
        [_place(position, seat, formatter) for seat in range(formatter.players)],
        [_spelt_out(n, goal, rules) for n, goal in goals.items() if has_choice],
        {name: shown(cards, formatter) for name, cards in piles.items()},
        shown(me.hand if me else (), formatter, by_color != is_resorted),
        "Face up",
    )


def top_after(moves: Sequence[tuple[int, Move]], position: RummyPosition) -> list[int]:
    """The top discard, if it is known. A position does not name it once its player has drawn."""
    pile: list[int] = []
    for _, move in moves:
        if move.verb.text == "discard":
            pile += move.cards
        elif move.verb.text == "skip":
            pile.append(SKIP)
        elif move.verb.text == "take":
            del pile[-1:]
    lying = list(position.face_up)
    return lying if len(lying) < 2 else [card for card in pile[-1:] if card in lying]


def open_goals(position: RummyPosition, player: RummySeat, rules: Rules) -> dict[int, Goal]:
    """By their numbers."""
    if rules.is_quickplay:
        numbers = position.phase_cards
    elif player.declared:
        numbers = [player.declared]
    elif rules.any_order:
        last = len(rules.phases)
        numbers = [n for n in range(1, last + 1) if n not in player.made] or [last]
    else:
        numbers = [player.goal or player.phase or 1]
    return {number: rules.goals[number - 1] for number in numbers}


def _spelt_out(number: int, goal: Goal, rules: Rules) -> str:
    worth = f", worth {goal.points}" if goal.points else ""
    return f"{rules.goal_word.capitalize()} {number}{worth}: {goal}"


def _place(position: RummyPosition, seat: int, formatter: Formatter) -> Place:
    rules, player, is_me = formatter.rules, position.seats[seat], seat == formatter.me
    goal = ""
    if rules.plays_in_order:
        goal = f"phase {player.phase} ({rules.goals[(player.goal or player.phase or 1) - 1]})"
    elif rules.any_order:
        made = " ".join(map(str, player.made))
        goal = f"made phase{'s' * (len(player.made) > 1)} {made}" if made else "no phase made"
    if player.declared:
        now = f"phase {player.declared} ({rules.goals[player.declared - 1]})"
        goal = f"{now}, {goal}"
    laid = "" if rules.plays_in_order or player.declared else f" {rules.goals[player.laid - 1]}"
    notes = {
        f"laid{laid}": player.laid,
        counted(player.hand.size, card_word(rules)): not (
            player.sits_out or player.floating or (is_me and player.hand)
        ),
        "floating": player.floating,
        f"{player.saved.size} saved": player.saved.unseen,
        "has saved in this round": player.has_saved,
        "sits out": player.sits_out,
        "skipped": player.skipped,
        f"took {formatter.cards(sorted(player.known))}": player.known and not is_me,
    }
    groups = [group.cards for group in position.groups if group.seat == seat and group.cards]
    return Place(
        formatter.name(seat),
        player.score,
        goal,
        [note for note, holds in notes.items() if holds],
        [_in_order(group, formatter) for group in groups],
        is_me,
        seat == position.seat,
    )


def _in_order(group: Laid, formatter: Formatter) -> list[Card]:
    """By number, though a card hit at the low end came last."""
    cards = [
        Card(card, formatter.said(card_text(card, meaning)) if meaning else formatter.card(card))
        for card, meaning in zip(group, group.meanings, strict=True)
    ]
    numbers = [re.search("[0-9]+$", card.text) for card in cards]
    if not all(numbers):
        return cards
    return sorted(cards, key=lambda card: int(re.findall("[0-9]+", card.text)[-1]))


def progress(sheet: Sheet, seat: int) -> str:
    """What the last round did for a player, beside the points."""
    rules, result, was = sheet.formatter.rules, sheet.results[-1], sheet.phase(seat, -2)
    if rules.is_quickplay or sheet.scoreboards[-2].tied:
        return "went out" if seat == result.out else ""
    if result.laid[seat]:
        return f"made phase {result.laid[seat]}"
    if rules.any_order:
        return "made no phase"
    return f"missed phase {was}" + (", and moves on" if sheet.phase(seat) != was else "")


def why_won(sheet: Sheet) -> str:
    rules, board = sheet.formatter.rules, sheet.board
    score = board.scores[(board.winners or (0,))[0]]
    done = [n for n, phase in enumerate(board.phases) if phase > len(rules.phases)]
    if rules.is_quickplay:
        return f"as the first to reach {counted(rules.target, 'point')}"
    if sheet.scoreboards[-2].tied:
        return "by going out in the tie-break"
    if rules.rounds:
        return f"with the lowest score after {counted(len(sheet.results), 'round')}, {score}"
    if not done and len(sheet.results) == rules.round_limit:
        rounds = counted(rules.round_limit, "round")
        return f"with the lowest score of those furthest on after {rounds}"
    if not done:
        return (
            f"with the lowest score of those furthest on, now that a score is {rules.score_limit} "
            "or more"
        )
    if not done[1:]:
        return "as the only one to have made every phase"
    scores = ", ".join(f"{sheet.formatter.name(seat)} {board.scores[seat]}" for seat in done)
    return f"with the lowest score of those who have made every phase: {scores}"


def goals_to_ask(rules: Rules) -> tuple[dict[str, str], int]:
    """What a question may name, as it is typed and as it is shown; and how many at once."""
    goals = {str(n): _spelt_out(n, goal, rules) for n, goal in enumerate(rules.phases, 1)}
    return goals, SHOWN_CARDS if rules.is_quickplay else 1


def particular_question(position: RummyPosition, formatter: Formatter) -> str:
    """One that depends on the position, in place of that of its choice."""
    return ""


def move_label(move: Move, position: RummyPosition, rules: Rules) -> str:
    """On its button."""
    is_declared = move.choice.argument is Argument.PHASE and move.phase
    return f"phase {move.phase}: {rules.goals[(move.phase or 1) - 1]}" if is_declared else move


def group_name(meld: Any, rules: Rules) -> str:
    if meld.step:
        return f"{meld.low}-{meld.high}"
    name = rules.palette.shown(stands_for(meld.eligible))
    return f"the {name}s" if meld.eligible else "a group that takes nothing"


def groups_by_name(at: Stepper) -> dict[str, tuple[int, int]]:
    """The seat and the place of each, by its name as it is typed."""
    table = at.game.table
    melds = [table.melds[index] for index in reversed(range(table.meld_count))]
    return {group_name(m, at.rules).lower().removeprefix("the "): (m.owner, m.group) for m in melds}
