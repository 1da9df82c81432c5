"""The moves that the rules allow in a position, and whether the position can be at all.

A position is the text of docs/game.md, as `tomllib` reads it.
"""

from .cards import WILD
from .mahjong_position import MahjongPosition
from .phase_position import PhasePosition


def allowed_moves(rules, position):
    """The set of moves as text, but for lays, which are forms: see `form_of`."""
    return set() if _is_over(position) else _read(rules, position).allowed_moves()


def form_of(rules, position, move):
    """A lay as (phase, what each group stands for), once it is found legal. Else the move.

    A wild that is hit comes back in the words of `allowed_moves`, if it means the same.
    """
    if move.startswith("lay "):
        return PhasePosition(rules, position).form_of_lay(move)
    if move.startswith(f"hit {WILD}"):
        return PhasePosition(rules, position).form_of_hit(move)
    return move


def check_position(rules, position):
    """Raises `AssertionError` unless the cards add up and the seat can be facing its choice."""
    if not _is_over(position):
        _read(rules, position).check()


def _is_over(position):
    return "winners" in position or "choice" not in position


def _read(rules, position):
    return (MahjongPosition if rules["base"] == "mahjong" else PhasePosition)(rules, position)
