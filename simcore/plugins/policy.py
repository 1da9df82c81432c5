"""What a policy file imports."""

import keyword
import math
import re
import uuid
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from numba.extending import register_jitable

from simcore.cards import FIRST_DRAGON, JOKER, WILD
from simcore.errors import InputError, quoted
from simcore.limits import MAX_ENVIRONMENTS, MAX_MEMORY, MAX_NAME, MAX_OWN_NUMBERS
from simcore.rules.text.counts import read_count


class Policy:
    """A built-in policy with some choices replaced: `Policy("greedy", discard=my_discard)`.

    Each function gets a view and returns a move. Write `pass_` for mahjong's `pass`. It can read
    `numbers` as `view.numbers.NAME`, and keep `memory` integers for its seat in `view.memory`.
    """

    def __init__(
        self,
        base: str = "greedy",
        *,
        numbers: Mapping[str, float] | None = None,
        memory: int = 0,
        **choices: Callable[[Any], int],
    ) -> None:
        if not isinstance(base, str):
            raise InputError('Name each choice, as in Policy("greedy", discard=my_discard).')
        for name, function in choices.items():
            if not callable(function):
                raise InputError(f"The choice '{name}' must be a function that takes a view.")
        self.base, self.identity = base, uuid.uuid4().hex  # which outlasts a trip to a worker
        self.choices = {name.rstrip("_"): function for name, function in choices.items()}
        self.numbers = _checked_numbers({} if numbers is None else numbers)
        self.memory = read_count(memory, "memory", MAX_MEMORY, 0)

    @property
    def label(self) -> str:
        names = (f"{key}={getattr(f, '__name__', 'own')}" for key, f in self.choices.items())
        return f"{self.base}+{','.join(names)}"

    @property
    def code(self) -> object:
        """All of it that is the user's."""
        return self.choices


class Agent(Policy):
    """A policy from `choose(observations, masks)`, which returns an action for each row.

    The rows are as in the environments, with masks of booleans. It gets up to `batch` at once.
    """

    def __init__(
        self, choose: Callable[[Any, Any], Any], *, name: str = "agent", batch: int = 1024
    ) -> None:
        if not callable(choose):
            raise InputError("An agent needs a function: choose(observations, masks) -> actions.")
        if not (isinstance(name, str) and re.fullmatch(rf"[\w .+-]{{1,{MAX_NAME}}}", name)):
            raise InputError(f"An agent's name is letters and digits, and not {quoted(name)}.")
        super().__init__()
        self.choose, self.name = choose, name
        self.batch = read_count(batch, "batch", MAX_ENVIRONMENTS)

    @property
    def label(self) -> str:
        return self.name

    @property
    def code(self) -> object:
        return self.choose


def _checked_numbers(numbers: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(numbers, Mapping) or len(numbers) > MAX_OWN_NUMBERS:
        raise InputError(f'Give up to {MAX_OWN_NUMBERS} numbers, as in numbers={{"patience": 12}}.')
    for name, value in numbers.items():
        if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", str(name)) or keyword.iskeyword(name):
            raise InputError(f"A number cannot be named {quoted(name)}. Use a name like patience.")
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise InputError(f"The number {quoted(name)} must be a number, not {quoted(value)}.")
    if len({name.lower() for name in numbers}) < len(numbers):
        raise InputError("Two numbers have names that differ only in capitals. Rename one.")
    return {name: float(value) for name, value in numbers.items()}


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
