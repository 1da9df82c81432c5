"""Read what a command takes as its phase: a phase, a row, or a number in the rules in use."""

import re

from simcore.errors import InputError, quoted
from simcore.rules.goals import Board, Goal
from simcore.rules.model import Rules
from simcore.rules.playable import check_goal
from simcore.text.phases import read_phase
from simcore.text.rows import looks_like_row, read_row
from simcore.text.words import normalized


def _number_in(text: str, labels: str, count: int, plural: str) -> int | None:
    match = re.fullmatch(rf"(?:(?:{labels}) ?)?#?([0-9]+)\.?", text)
    if match and not 1 <= int(match[1]) <= count:
        raise InputError(f"There is no {quoted(text)}: these rules have {plural} 1 to {count}.")
    return int(match[1]) - 1 if match else None


def read_goal(typed: str | int, rules: Rules) -> Goal:
    text = normalized(str(typed), "phase")
    if rules.is_mahjong:
        labels = [normalized(label, "row") for label in rules.goal_labels]
        if text in labels:
            return rules.goals[labels.index(text)]
        if re.fullmatch("(phase |row )?[0-9]+", text):
            raise InputError(
                f"Name the board too, as in {quoted(labels[0])}, or write the row out."
            )
        goal = read_row(str(typed))
    elif (
        index := _number_in(text, "phase|card|phase card", len(rules.phases), "phases")
    ) is not None:
        return rules.phases[index]
    elif looks_like_row(text):
        raise InputError(
            f"{quoted(typed)} names tiles, as a mahjong row does: add --rules mahjong. "
            "In a phase, write a colour group like 'color 7'."
        )
    else:
        goal = read_phase(str(typed))
    check_goal(goal, rules)
    return goal


def read_board(typed: str | int, rules: Rules) -> Board | None:
    """The board with this name or number, if the text is one."""
    text = normalized(str(typed), "board")
    for board in rules.boards:
        if normalized(board.name, "board") == text:
            return board
    index = _number_in(text, "board", len(rules.boards), "boards")
    return None if index is None else rules.boards[index]
