"""A second, plain reading of the rules, for tests to hold the engine to.

It shares no code with the engine and must stay that way: a shared fault would go unseen.
"""

from .event_log import Violation
from .game import check_game
from .legal import allowed_moves, check_position, form_of
from .phase_search import brute_missing
from .row_search import brute_missing_row

__all__ = [
    "Violation",
    "allowed_moves",
    "brute_missing",
    "brute_missing_row",
    "check_game",
    "check_position",
    "form_of",
]
