"""Read what a command takes as its phase: a phase, a row, or a number in the rules in use."""

import difflib
import functools

from simcore.errors import InputError, quoted
from simcore.rules.goals import Board, Goal
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules
from simcore.rules.playable import check_goal
from simcore.rules.schema import MAHJONG
from simcore.rules.text.phases import read_phase
from simcore.rules.text.rows import is_row, read_row
from simcore.rules.text.words import normalized, number_in


def phase_number(typed: str | int, rules: Rules) -> int | None:
    """From 0, if the text is the number of a phase."""
    text = normalized(str(typed), "phase")
    return number_in(text, "phase|card|phase card", len(rules.phases), "phases")


def read_goal(typed: str | int, rules: Rules) -> Goal:
    return _read_goal(str(typed), rules)


@functools.lru_cache(maxsize=256)
def _read_goal(typed: str, rules: Rules) -> Goal:
    text = normalized(typed, "phase")
    if rules.is_mahjong:
        return _read_row(typed, text, rules)
    if (index := phase_number(typed, rules)) is not None:
        check_goal(rules.phases[index], rules)
        return rules.phases[index]
    try:
        phase = read_phase(typed, rules.palette)
    except InputError:
        if is_row(text) or _board_near(text, load_rules(MAHJONG)):
            raise InputError(
                f"{quoted(typed)} looks like a mahjong row or board: add --rules mahjong. "
                "In a phase, write a colour group like 'color 7' or 'red 5'."
            ) from None
        raise
    check_goal(phase, rules)
    return phase


def _read_row(typed: str, text: str, rules: Rules) -> Goal:
    labels = [normalized(label, "row") for label in rules.goal_labels]
    if text in labels:
        check_goal(row := rules.goals[labels.index(text)], rules)
        return row
    try:
        row = read_row(typed)
    except InputError:
        board = rules.boards[0] if text.isdigit() else _board_near(text, rules)
        if not board:
            raise
        raise InputError(
            f"There is no row or board {quoted(typed)} here. The board {quoted(board.name)} has "
            f"the rows {quoted(board.name + ' 1')} to {len(board.rows)}; `meldlab rules mahjong` "
            "lists all."
        ) from None
    check_goal(row, rules)
    return row


def _board_near(text: str, rules: Rules) -> Board | None:
    boards = {board.name.lower(): board for board in rules.boards}
    near = difflib.get_close_matches(text.rstrip(" 0123456789"), boards, n=1, cutoff=0.8)
    return boards[near[0]] if near else None


def read_board(typed: str | int, rules: Rules) -> Board | None:
    """The board with this name or number, if the text is one."""
    text = normalized(str(typed), "board")
    for board in rules.boards:
        if normalized(board.name, "board") == text:
            return board
    index = number_in(text, "board", len(rules.boards), "boards")
    return None if index is None else rules.boards[index]
