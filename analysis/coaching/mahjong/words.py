"""What a person at the table sees and hears of mahjong. rummy/words.py explains each name."""

from typing import Any

from simcore.melds.fit import least_missing
from simcore.notation.documents import Data
from simcore.prose import counted
from simcore.rules.model import Rules
from simcore.rules.text.hands import read_cards

_PASSES = {1: "three tiles to seat {}", 2: "two tiles to seat {}", 3: "one tile to seat {}"}


IDLE_MOVE = "let go"


def card_word(rules: Rules) -> str:
    return "tile"


def heading(rules: Rules, seats: list[Any]) -> str:
    return ""


def naming(rules: Rules, action: str, value: int) -> str:
    return rules.boards[value - 1].name if action == "board" else ""


def screen_of(rules: Rules, seen: Data) -> list[str]:
    me, lines = seen["seat"], []
    for seat, (player, board) in enumerate(zip(seen["seats"], seen["boards"], strict=True)):
        named = f", board {rules.boards[board - 1].name}" if board else ""
        lines.append(
            f"Seat {seat}{' (you)' if seat == me else ''}: "
            f"{counted(player['score'], 'point')}{named}"
        )
        if player["exposed"] and seat != me:
            lines.append(f"  shows {_by_color(seen['exposed_hands'][seat])}")
    hand = read_cards(seen["hand"])
    lines += [
        f"Row {number}, worth {row.points}, lacks {least_missing(hand, [row], rules)[0]}: {row}"
        for number, row in enumerate(rules.boards[seen["board"] - 1].rows, 1)
    ]
    lines.append("  (* marks a group that takes jokers)")
    if seen["dead"]:
        lines.append(f"Thrown so far: {_by_color(seen['dead'])}")
    lines.append(f"Your tiles: {_by_color(seen['hand'])}")
    if seen["put_down"]:
        lines.append(f"Face down: {seen['put_down']}")
    return lines + _question(seen)


def _question(seen: Data) -> list[str]:
    if seen["choice"] == "pass":
        to = (seen["seat"] + seen["passing"]) % len(seen["seats"])
        return [f"Pass {_PASSES[seen['passing']].format(to)}."]
    if seen["choice"] == "lucky":
        return ["The lucky pass: set out up to three tiles, to swap unseen for those of others."]
    if seen["choice"] == "swap":
        owner = seen["lucky"][seen["seat"]][seen["lucky_place"]]
        whose = "you" if owner == seen["seat"] else f"seat {owner}"
        return [f"You may swap your tile {seen['lucky_place']}, which {whose} set out."]
    if seen["choice"] == "call":
        return [
            f"Seat {seen['player']} has thrown {seen['thrown']}. Whoever calls shows their tiles."
        ]
    return []


def _by_color(tiles: str) -> str:
    return " ".join(sorted(tiles.split(), key=lambda name: ("RBGJ".index(name[0]), name)))
