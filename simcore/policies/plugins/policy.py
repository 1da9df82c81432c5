"""What a policy file imports."""

import uuid
from collections.abc import Callable
from typing import Any

from numba.extending import register_jitable

from simcore.cards import FIRST_DRAGON, JOKER, WILD
from simcore.errors import InputError


class Policy:
    """A built-in policy with some choices replaced: `Policy("greedy", discard=my_discard)`.

    Each function gets a view and returns a move. Write `pass_` for mahjong's `pass`.
    """

    def __init__(self, base: str = "greedy", **choices: Callable[[Any], int]) -> None:
        if not isinstance(base, str):
            raise InputError('Name each choice, as in Policy("greedy", discard=my_discard).')
        for name, function in choices.items():
            if not callable(function):
                raise InputError(f"The choice '{name}' must be a function that takes a view.")
        self.base, self.identity = base, uuid.uuid4().hex  # which outlasts a trip to a worker
        self.choices = {name.rstrip("_"): function for name, function in choices.items()}


@register_jitable
def number(card: int) -> int:
    """The number on a card or tile; 0 for a wild, skip, dragon or joker."""
    return (card >> 2) + 1 if 0 <= card < WILD else 0


@register_jitable
def color(card: int) -> int:
    """0 red, 1 blue, 2 green, 3 yellow; -1 for a wild, skip or joker."""
    if FIRST_DRAGON <= card < JOKER:
        return card - FIRST_DRAGON
    return card & 3 if 0 <= card < WILD else -1
