"""Read a question about mahjong."""

from dataclasses import replace

from simcore.cards import RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ROWS
from simcore.play.mahjong.advice import Observation, Rival
from simcore.play.question import Question
from simcore.rules.goals import Board
from simcore.rules.lookup import read_board, read_goal
from simcore.rules.model import Rules

_SIDES = {"right": 1, "across": 2, "left": 3}
_EXPOSED = "Give an exposed hand like --table 'left: Garden: R1 R1 ...', with its seven tiles."


def observation_of(question: Question) -> Observation:
    rules = question.rules
    rules.read_players(question.players)
    if question.their_phases or question.their_cards or question.laid:
        raise InputError(f"Mahjong has no phases to lay. {_EXPOSED}")
    board = _own_board(question)
    exposed = [_read_exposed(text, rules) for text in question.table]
    hand, thrown, gone, *shown = question.read_cards([text for *_, text in exposed], board.rows)
    if (len(hand), len(thrown)) not in ((RACK_SIZE + 1, 0), (RACK_SIZE, 1)):
        raise InputError("Give eight tiles to choose a throw, or seven and a thrown one as --top.")
    rivals = [Rival()] * len(_SIDES)
    for (side, place, _), tiles in zip(exposed, shown, strict=True):
        if len(tiles) != RACK_SIZE or rivals[side - 1].shown:
            raise InputError(f"{_EXPOSED} Name each side once.")
        rivals[side - 1] = Rival(place, tuple(tiles))
    if len({board, *(rules.boards[place] for _, place, _ in exposed)}) <= len(exposed):
        raise InputError("Two players cannot have the same board.")
    if not exposed:
        question.assumed.append("no opponent has called")
    if thrown and not question.thrown_by:
        question.assumed.append("the player on your left threw it")
    boards = rules.boards + (board,) * (board not in rules.boards)
    return Observation(
        rules=replace(rules, boards=boards),
        hand=hand,
        board=boards.index(board),
        rivals=rivals,
        turns=question.read_turns(),
        thrown=thrown,
        gone=gone,
        thrower=_read_side(question.thrown_by or "left") if thrown else 0,
    )


def _own_board(question: Question) -> Board:
    typed, rules = question.phases, question.rules
    if len(typed) > MAX_ROWS:
        raise InputError(f"A board has at most {MAX_ROWS} rows.")
    named = read_board(typed[0], rules) if len(typed) == 1 else None
    return named or Board("yours", tuple(question.scored(read_goal(row, rules)) for row in typed))


def _read_exposed(text: str, rules: Rules) -> tuple[int, int, str]:
    side, _, rest = text.partition(":")
    name, _, tiles = rest.rpartition(":")
    if not (board := read_board(name, rules)):
        raise InputError(f"There is no board in {quoted(text)}. {_EXPOSED}")
    return _read_side(side), rules.boards.index(board), tiles


def _read_side(text: str) -> int:
    if text.strip().lower() not in _SIDES:
        raise InputError(f"An opponent sits right, across or left, not {quoted(text)}.")
    return _SIDES[text.strip().lower()]
