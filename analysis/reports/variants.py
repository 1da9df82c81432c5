"""Rule sets side by side: the answer, the measures, and their paired differences."""

import math
from dataclasses import dataclass
from typing import Any

from analysis import display
from analysis.display.chart import DOTS, LINES, Chart
from analysis.display.table import Record, Table, json_ready
from analysis.experiments.grid import Variant
from analysis.experiments.measures import Measures, changes_between, estimates_of
from analysis.reports.model import Report
from analysis.reports.sections import Section
from analysis.reports.sentences import MEASURES_IN_WORDS
from analysis.stats.estimate import Estimate
from simcore.prose import counted, listed
from simcore.rules.caveats import changes_in

_IN_WORDS = {
    "turns": "Turns in a game",
    "stuck": "Games with somebody stuck",
    "leader_wins": "The halfway leader's wins",
    "skill": "Skill",
    "seat_spread": "The spread of the seats",
}
_MOST_SENTENCES = 8
_MOST_LINES = 5


@dataclass(frozen=True, repr=False)
class Variants(Report):
    """The result of `variants`. Each difference is from the first, on the same deals."""

    games: int
    _grid: list[Variant]

    @property
    def variants(self) -> "display.DataFrame":
        return self._sections[0].table.frame()

    @property
    def differences(self) -> "display.DataFrame":
        return self._sections[1].table.frame()

    def as_dict(self) -> dict[str, Any]:
        rows, differences = (section.table.records() for section in self._sections[:2])
        for row, variant in zip(rows, self._grid, strict=True):
            row |= {"rules": variant.rules.name, "changes": changes_in(variant.rules)}
        own = {"variants": rows, "differences": differences, "games": self.games}
        return json_ready(own) | super().as_dict()


def answer_of(grid: list[Variant], measured: list[Measures]) -> list[str]:
    first, found = grid[0], estimates_of(measured[0])
    stuck = f", somebody is stuck in {found['stuck']} of the games" * _is_defined(found["stuck"])
    opening = (
        f"{first.name}, with {first.players} {first.policy.label} players: a game lasts "
        f"{counted(found['turns'], 'turn')}{stuck}, the halfway leader wins "
        f"{found['leader_wins']}, and skill is {found['skill']}."
    )
    if len(grid) == 1:
        return [opening]
    ranges = [sentence for key in _IN_WORDS if (sentence := _range_of(key, grid, measured))]
    if len(grid) > _MOST_SENTENCES:
        return [*ranges, opening]
    others = zip(grid[1:], measured[1:], strict=True)
    against = [f"{v.name}: {changes_in_words(measured[0], measures)}" for v, measures in others]
    return [*ranges[:1], opening, *against]


def _is_defined(estimate: Estimate) -> bool:
    return math.isfinite(estimate.value)


def _range_of(key: str, grid: list[Variant], measured: list[Measures]) -> str:
    found = [(m[key].estimate, v.name) for v, m in zip(grid, measured, strict=True)]
    ranked = sorted(
        (pair for pair in found if _is_defined(pair[0])), key=lambda pair: pair[0].value
    )
    if len(ranked) < 2:
        return ""
    (least, low), (most, high) = ranked[0], ranked[-1]
    return f"{_IN_WORDS[key]}: from {least} for {low}, to {most} for {high}."


def changes_in_words(first: Measures, other: Measures) -> str:
    changes = changes_between(first, other)
    defined = [key for key in _IN_WORDS if _is_defined(changes[key])]
    moves = [
        f"{key.replace('_', ' ')} {'up' if changes[key].sign > 0 else 'down'} to "
        f"{other[key].estimate}"
        for key in defined
        if changes[key].sign
    ]
    parts = [listed(moves)] if moves else []
    if same := [key.replace("_", " ") for key in defined if not changes[key].sign]:
        parts.append(f"no significant change in {listed(same, joint='or')}")
    return f"{'; '.join(parts)}."


def sections_of(grid: list[Variant], measured: list[Measures]) -> list[Section]:
    rows: list[Record] = [
        {"name": variant.name, "players": variant.players, "policy": variant.policy.label}
        | estimates_of(measures)
        for variant, measures in zip(grid, measured, strict=True)
    ]
    differences = [
        {"name": variant.name, "other": grid[0].name} | changes_between(measured[0], measures)
        for variant, measures in zip(grid[1:], measured[1:], strict=True)
    ]
    hidden = dict.fromkeys(["players", "policy", "other"], "")
    text = (
        f"From {grid[0].name}, on the same deals." if differences else "There is only one variant."
    )
    return [
        Section("variants", "The measures", MEASURES_IN_WORDS, Table(rows, labels=hidden)),
        Section("differences", "Differences", text, Table(differences, labels=hidden)),
        *(_plotted(key, grid, rows) for key in _IN_WORDS if any(_is_defined(r[key]) for r in rows)),
    ]


def _plotted(key: str, grid: list[Variant], rows: list[Record]) -> Section:
    """Against the last number that is swept, if the rest make few enough lines."""
    points = [{"name": row["name"], key: row[key]} for row in rows]
    chart = Chart(DOTS, "name", key, "", _IN_WORDS[key])
    numbers = [k for k in grid[0].swept if all(type(v.swept[k]) is int for v in grid)]
    for axis in sorted(numbers, key=lambda k: len({v.swept[k] for v in grid}))[-1:]:
        lines = [
            ", ".join(part for part in v.name.split(", ") if part != f"{axis}={v.swept[axis]}")
            for v in grid
        ]
        if len(set(lines)) <= _MOST_LINES:
            for point, variant, line in zip(points, grid, lines, strict=True):
                point |= {axis: variant.swept[axis], "line": line}
            points.sort(key=lambda point: point[axis])
            chart = Chart(LINES, axis, key, axis, _IN_WORDS[key], "line" if any(lines) else "")
    return Section(key, _IN_WORDS[key], "", Table(points, chart=chart), data_only=True)
