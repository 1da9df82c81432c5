"""What a designer asks of a game, and how far some rules fall short of it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.experiments.measures import NAMES, Measures
from analysis.stats.estimate import Estimate
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_ROUNDS, MAX_TURNS
from simcore.rules.text.counts import Count, read_amount
from simcore.rules.text.words import as_list
from simcore.rules.validation import key_form

Bounds = str | Sequence[str] | Mapping[str, Any]

NEAR = 0.05  # a game is of the wanted length if it lies within this share of it
_EACH_PLAYERS = "win_share"
_SHARES = ("failed", "stuck", "leader_wins", "seat_spread", _EACH_PLAYERS)
_SMALL = 0.05  # a miss is taken relative to its bound, but never to less than this
_NO_ROOM = 1e6  # the miss of a null measure, which is worse than any figure
_MOST = MAX_ROUNDS * MAX_TURNS


@dataclass(frozen=True)
class Constraint:
    measure: str
    least: float = -math.inf
    most: float = math.inf

    @property
    def is_for_each(self) -> bool:
        return self.measure == _EACH_PLAYERS

    def figures(self, measures: Measures, players: list[Measures]) -> list[Estimate]:
        """All must lie within the bounds."""
        holders = players if self.is_for_each else [measures]
        return [holder[self.measure].estimate for holder in holders]

    def miss(self, figure: Estimate, doubt: float = 0) -> float:
        """With a `doubt` of 1 at the worse end of its interval, and with -1 at the better."""
        if not figure.is_defined:
            return _NO_ROOM
        spread = doubt * figure.margin if doubt and math.isfinite(figure.margin) else 0
        below, above = self.least - figure.value + spread, figure.value + spread - self.most
        gap, bound = max((below, self.least), (above, self.most))
        return max(gap, 0) / max(bound, _SMALL)

    def __str__(self) -> str:
        least, most = (
            f"{bound * 100:.4g}%" if self.measure in _SHARES else f"{bound:.6g}"
            for bound in (self.least, self.most)
        )
        name = self.measure.replace("_", " ") + " of each player" * self.is_for_each
        if math.isfinite(self.most - self.least):
            return f"{name} from {least} to {most}"
        return f"{name} at most {most}" if math.isfinite(self.most) else f"{name} at least {least}"


def read_constraints(minutes: Count | None, at_most: Bounds, at_least: Bounds) -> list[Constraint]:
    lows, highs = read_bounds(at_least), read_bounds(at_most)
    if minutes is not None:
        length = read_amount(minutes, "minutes", _MOST)
        lows["minutes"] = max(lows.get("minutes", 0), length * (1 - NEAR))
        highs["minutes"] = min(highs.get("minutes", _MOST), length * (1 + NEAR))
    constraints = [
        Constraint(m, lows.get(m, -math.inf), highs.get(m, math.inf)) for m in highs | lows
    ]
    for constraint in constraints:
        if constraint.least > constraint.most:
            raise InputError(f"No game has {constraint}. Change one of those bounds.")
    if not constraints:
        raise InputError("Name a goal, as in --minutes 45 or --at-most stuck=10%.")
    return sorted(constraints, key=lambda constraint: constraint.measure != "minutes")


def read_bounds(given: Bounds) -> dict[str, float]:
    pairs: Any = given.items() if isinstance(given, Mapping) else None
    known, bounds = [*NAMES, _EACH_PLAYERS], dict[str, float]()
    for typed, value in pairs or [str(text).partition("=")[::2] for text in as_list(given)]:
        if (key := key_form(typed)) not in known:
            raise InputError(
                f"A goal is written like stuck=10%, and {quoted(typed)} is not a measure. "
                f"{suggestion(key, known)}"
            )
        if key in bounds:
            raise InputError(f"{quoted(key)} has that bound twice. Keep one.")
        bounds[key] = read_amount(value, key, 1 if key in _SHARES else _MOST)
    return bounds
