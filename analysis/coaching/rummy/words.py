"""What a person at the table sees and hears of one of the Phase 10 games."""

import re
from typing import Any

from simcore.cards import NAMES
from simcore.notation.documents import Data
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules

IDLE_MOVE = ""  # one that a person is asked for all the time


def card_word(rules: Rules) -> str:
    return "tile" if rules.boneyard else "card"


def heading(rules: Rules, seats: list[Any]) -> str:
    """What a replay says about a round before its first move, from its rows."""
    return (
        f", phases {', '.join(str(seat.phase) for seat in seats)}" if rules.plays_in_order else ""
    )


def naming(rules: Rules, action: str, value: int) -> str:
    """What the value of an event stands for."""
    if action not in ("show", "phase", "bonus"):
        return ""
    goal = rules.phases[value - 1]
    return f"{goal}, worth {goal.points}" if goal.points else str(goal)


def screen_of(rules: Rules, seen: Data) -> list[str]:
    me = seen["seat"]
    lines = [
        f"Phase card {number}, worth {rules.phases[number - 1].points}: {rules.phases[number - 1]}"
        for number in seen.get("phase_cards", [])
    ]
    for seat, player in enumerate(seen["seats"]):
        groups = [group["cards"] for group in seen["groups"] if group["seat"] == seat]
        lines.append(
            f"Seat {seat}{' (you)' if seat == me else ''}: {_standing(seen, player, seat)}"
        )
        lines += [f"  group {number}: {_in_order(cards)}" for number, cards in enumerate(groups)]
    if rules.boneyard:
        lines.append(f"Face up: {seen['face_up'] or 'nothing'}")
    elif seen["top"]:
        lines.append(f"Face up: {seen['top']}")
    goals = {} if seen["seats"][me]["laid"] or rules.is_quickplay else _open_phases(rules, seen)
    lines += [f"Phase {number}: {goal}" for number, goal in goals.items()]
    hand = seen["hand"].split()
    if len(goals) == 1 and all(goal.needs_colors for goal in goals.values()):
        hand.sort(key=lambda name: NAMES.index(name) % 4 if name[1:] else 4)
    return [*lines, f"Your hand: {' '.join(hand)}"]


def _standing(seen: Data, player: Data, seat: int) -> str:
    cards = seen["hand_sizes"][seat]
    parts = {
        f"phase {player.get('phase')}": "phase" in player,
        f"made {' '.join(map(str, player.get('made', []))) or 'none'}": "made" in player,
        counted(player["score"], "point"): True,
        counted(cards, "card"): not player["sits_out"],
        "sits out": player["sits_out"],
        "skipped": player["skipped"],
        f"took {player['known']}": player["known"] and seat != seen["seat"],
    }
    return ", ".join(part for part, holds in parts.items() if holds)


def _open_phases(rules: Rules, seen: Data) -> dict[int, Goal]:
    player, phases = seen["seats"][seen["seat"]], dict(enumerate(rules.phases, 1))
    if "phase" in player or seen["tiebreak"]:
        number = player.get("phase", len(phases))
        return {number: phases[number]}
    return {number: goal for number, goal in phases.items() if number not in player["made"]}


def _in_order(cards: str) -> str:
    """By number, though a card hit at the low end came last."""
    return " ".join(sorted(cards.split(), key=lambda name: int(re.sub("[^0-9]", "", name) or 99)))
