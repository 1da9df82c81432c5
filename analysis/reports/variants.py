"""Rule sets side by side: the answer, the measures, and their paired differences."""

from dataclasses import dataclass
from typing import Any

from analysis import display
from analysis.display.result import AsFrame
from analysis.display.table import DOTS, LINES, Chart, Record, ResultTable
from analysis.experiments.grid import Variant
from analysis.experiments.measures import changes_between
from analysis.reports.findings import Section
from analysis.reports.measures import (
    TITLES,
    Measured,
    changes_in_words,
    definitions,
    players_section,
)
from analysis.reports.model import Report
from simcore.rules.caveats import changes_in
from simcore.rules.rule_file import value_text
from simcore.rules.validation import flattened

_MOST_SENTENCES = 8
_MOST_LINES = 5


@dataclass(frozen=True, repr=False)
class Variants(Report):
    """The result of `variants`. Each difference is from the first, on the same deals."""

    games: int
    _details: list[dict[str, Any]]

    _json_keys = f"variants differences games {Report._json_keys}"

    differences = AsFrame()

    @property
    def variants(self) -> "display.DataFrame":
        return self._sections[0].table.frame()

    @property
    def _differences(self) -> ResultTable:
        return self._sections[1].table

    @property
    def _variants(self) -> list[dict[str, Any]]:
        rows = self._sections[0].table.records()
        return [row | details for row, details in zip(rows, self._details, strict=True)]


def details_of(measured: Measured) -> dict[str, Any]:
    rules = measured.table.rules
    return {"rules": rules.name, "changes": changes_in(rules)} | measured.details()


def answer_of(grid: list[Variant], measured: list[Measured]) -> list[str]:
    first = measured[0]
    opening = " ".join([f"{grid[0].name}, with {first.table.table_in_words}.", *first.in_words()])
    if len(grid) == 1:
        return [opening]
    ranges = [sentence for key in TITLES if (sentence := _range_of(key, grid, measured))]
    others = list(zip(grid[1:], measured[1:], strict=True))
    if len(grid) > _MOST_SENTENCES:
        nulls = dict.fromkeys(sentence for _, m in others for sentence in m.nulls_in_words())
        return [*ranges, opening, *(f"Where a figure is n/a: {sentence}" for sentence in nulls)]
    against = [
        " ".join(
            [
                f"{variant.name}: {changes_in_words(first.measures, found.measures)}",
                *found.nulls_in_words(),
                *found.players_in_words(),
            ]
        )
        for variant, found in others
    ]
    return [*ranges[:1], opening, *against]


def _range_of(key: str, grid: list[Variant], measured: list[Measured]) -> str:
    found = [(m.measures[key].estimate, v.name) for v, m in zip(grid, measured, strict=True)]
    ranked = sorted((pair for pair in found if pair[0].is_defined), key=lambda pair: pair[0].value)
    if len(ranked) < 2:
        return ""
    (least, low), (most, high) = ranked[0], ranked[-1]
    return f"{TITLES[key]}: from {least} for {low}, to {most} for {high}."


def _settings_of(variant: Variant, keys: list[str]) -> Record:
    """A column for each key that is varied, with the value as the rules have read it."""
    labels = [policy.label for policy in variant.policies]
    policy = labels[0] if len(set(labels)) == 1 else " | ".join(labels)
    values = flattened(variant.rules.as_dict())
    swept = {k: value_text(v) if isinstance(v := values[k], list) else v for k in keys}
    return {"name": variant.name, "players": len(labels), "policy": policy} | swept


def sections_of(grid: list[Variant], measured: list[Measured]) -> list[Section]:
    keys = [key for key in grid[0].swept if key not in ("players", "policy", "name")]
    pairs, first = list(zip(grid, measured, strict=True)), measured[0]
    rows = [_settings_of(variant, keys) | found.row for variant, found in pairs]
    differences = [
        {"name": variant.name, "other": grid[0].name}
        | changes_between(first.measures, found.measures)
        for variant, found in pairs[1:]
    ]
    hidden = dict.fromkeys(["players", "policy", "other", *keys], "")
    text = (
        f"From {grid[0].name}, on the same deals." if differences else "There is only one variant."
    )
    defined = definitions(first.table.terms)
    return [
        Section("variants", "The measures", defined, ResultTable(rows, labels=hidden)),
        Section("differences", "Differences", text, ResultTable(differences, labels=hidden)),
        *players_section([(variant.name, found) for variant, found in pairs]),
        *(_plotted(key, grid, rows) for key in TITLES if any(r[key].is_defined for r in rows)),
    ]


def _plotted(key: str, grid: list[Variant], rows: list[Record]) -> Section:
    """Against the last number that is swept, if the rest make few enough lines."""
    points = [{"name": row["name"], key: row[key]} for row in rows]
    chart = Chart(DOTS, "name", key, "", TITLES[key])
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
            chart = Chart(LINES, axis, key, axis, TITLES[key], "line" if any(lines) else "")
    return Section(key, TITLES[key], "", ResultTable(points, chart=chart), data_only=True)
