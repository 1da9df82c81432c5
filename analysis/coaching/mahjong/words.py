"""What a person at the table sees and hears of mahjong. rummy/words.py explains each name."""

import functools
from collections.abc import Sequence
from typing import Any

from analysis.coaching.formatter import Formatter
from analysis.coaching.screen import Place, Row, Screen, Space, shown
from analysis.coaching.sheet import Sheet
from simcore.cards import NAMES, NO_CARD
from simcore.melds.fit import best_fit, least_missing
from simcore.notation.cards import Cards, less
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.notation.moves import Move
from simcore.prose import counted
from simcore.rules.goals import Goal
from simcore.rules.model import Rules

_PASSES = {1: "three tiles", 2: "two tiles", 3: "one tile"}


def card_word(rules: Rules) -> str:
    return "tile"


def heading(rules: Rules, seats: list[Any]) -> str:
    return ""


def naming(rules: Rules, action: str, value: int) -> str:
    return rules.boards[value - 1].name if action == "board" else ""


def screen_in(position: MahjongPosition, formatter: Formatter, is_resorted: bool) -> Screen:
    rules = formatter.rules
    me = MahjongSeat() if formatter.me is None else position.seats[formatter.me]
    rows = rules.boards[me.board - 1].rows if me.board else ()
    goals = [
        f"Row {number}, worth {row.points}{_lack(me, row, rules)}: {row}"
        for number, row in enumerate(rows, 1)
    ]
    thrown = position.thrown if position.choice == "call" else Cards()
    piles = {"Thrown so far": less(position.dead, thrown), "Just thrown": thrown}
    piles["Face down"] = me.put_down
    return Screen(
        f"Round {(position.round or 0) + 1} of {rules.rounds}",
        [_place(position, seat, formatter) for seat in range(formatter.players)],
        [*goals, "A * marks a group that takes jokers."] if goals else [],
        {name: shown(tiles, formatter, True) for name, tiles in piles.items() if tiles},
        shown(me.hand, formatter, not is_resorted),
        "Just thrown",
        ("Thrown so far", "Face down"),
        functools.partial(_drawn_rows, rows, list(me.hand), rules),
    )


def _drawn_rows(rows: Sequence[Goal], hand: list[int], rules: Rules) -> list[Row]:
    """Each filled with the hand's tiles, as far as they go."""

    def spaces(group: Any, tiles: list[int]) -> list[Space]:
        names = sorted(("" if t == NO_CARD else NAMES[t] for t in tiles), reverse=True)
        return [Space(group.color, group.face, name) for name in names]

    def drawn(row: Any) -> Row:
        missing, filled = best_fit(hand, row, rules.meld_rules)
        groups = [(spaces(g, tiles), g.jokers) for g, tiles in zip(row.groups, filled, strict=True)]
        return Row(row.points, missing, groups, str(row).replace("*", " (or jokers)"))

    return list(map(drawn, rows))


def top_after(moves: object, position: MahjongPosition) -> list[int]:
    return []


def _lack(me: MahjongSeat, row: Goal, rules: Rules) -> str:
    return f", lacks {least_missing(list(me.hand), [row], rules)[0]}" if me.hand else ""


def _place(position: MahjongPosition, seat: int, formatter: Formatter) -> Place:
    player, is_me = position.seats[seat], seat == formatter.me
    has_thrown = position.choice == "call" and seat == position.player and bool(position.thrown)
    notes = {"has called": player.exposed, "has just thrown": has_thrown}
    return Place(
        formatter.name(seat),
        player.score,
        f"board {formatter.rules.boards[player.board - 1].name}" if player.board else "",
        [note for note, holds in notes.items() if holds],
        [shown(player.hand, formatter, True)] if player.exposed and not is_me else [],
        is_me,
        seat == position.seat and position.choice == "throw",
    )


def progress(sheet: Sheet, seat: int) -> str:
    return "made mahjong" if seat == sheet.results[-1].out else ""


def why_won(sheet: Sheet) -> str:
    rounds = counted(len(sheet.results), "round")
    return f"with the most points after {rounds}, {max(sheet.board.scores)}"


def goals_to_ask(rules: Rules) -> tuple[dict[str, str], int]:
    return {str(n): f"Board {board.name}" for n, board in enumerate(rules.boards, 1)}, 1


def move_label(move: Move, position: MahjongPosition, rules: Rules) -> str:
    receiver = (position.seat + position.passing) % len(position.seats)
    ending = {"pass": f" to seat {receiver}", "call": f" {position.thrown.text}"}
    return move + ending.get(move.verb.text, "")


def groups_by_name(at: object) -> dict[str, tuple[int, int]]:
    return {}


def particular_question(position: MahjongPosition, formatter: Formatter) -> str:
    if position.choice == "pass":
        to = formatter.name((position.seat + position.passing) % formatter.players)
        return f"Pass {_PASSES[position.passing]} to {to}."
    if position.choice == "swap" and position.lucky:
        owner = position.lucky[position.seat][position.lucky_place]
        name = formatter.name(owner)
        return f"You may swap your tile {position.lucky_place + 1}, which {name} set out."
    return ""
