"""The rules of each family of games, and nothing else."""

from simcore.engine.protocol import Protocol
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.prose import counted
from simcore.rules.families import part_of
from simcore.rules.model import Rules


def protocol_of(rules: Rules) -> Protocol:
    return part_of(rules, __name__, "protocol").PROTOCOL


def checked_scoreboard(rules: Rules, board: Scoreboard) -> Scoreboard:
    """With its gaps filled, unless it is impossible."""
    board = protocol_of(rules).completed(rules, board)
    if 0 < (most := rules.most_rounds) <= (board.round or 0):
        raise InputError(
            f"The game is over by then: it has {counted(most, 'round')}, counted from 0. "
            "For a head start, give an earlier round."
        )
    return board
