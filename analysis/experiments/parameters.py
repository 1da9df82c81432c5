"""The rules that a search may change, and how large each change is."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from analysis.experiments.balancing import Starts, steps_from
from analysis.experiments.constraints import Constraint
from analysis.experiments.experiment import Experiment
from analysis.experiments.grid import changed
from simcore.errors import InputError
from simcore.rules.model import Rules
from simcore.rules.validation import flattened

Kept = tuple[int, ...]  # the places of the phases that are played


@dataclass(frozen=True)
class Parameter:
    """A setting is anything hashable, and `value` makes of it what a rule file holds."""

    key: str
    openings: list[Any]  # the settings that are tried first
    near: Callable[[Any], Iterable[Any]]
    size: Callable[[Any], float]  # about 1 for a rule that is switched on
    value: Callable[[Any], Any]


def parameters_for(
    experiment: Experiment, sweeps: dict[str, list[Any]], constraints: list[Constraint]
) -> list[Parameter]:
    """Those that are swept, or else all that need nothing but what is in the box."""
    rules = experiment.rules
    if sweeps.keys() & {"players", "policy"}:
        raise InputError("A design is for one table. Give it with --players and --policy.")
    if sweeps:
        return [_listed(rules, key, _read(experiment, key, sweeps[key])) for key in sweeps]
    now, phases = flattened(rules.as_dict()), len(rules.phases)
    usual: dict[str, Iterable[Any]] = {
        "deal.cards": range(rules.hand_size - 2, rules.hand_size + 4),
        "deck.wilds": range(0, rules.wilds, 2),
        "deck.jokers": range(0, rules.jokers, 2),
        "game.target": range(1, 3 * rules.target + 1, rules.target // 20 + 1),
        "catch_up.wild_when_behind": range(1, 4),
        "catch_up.move_on_after": range(1, 6),
        "deck.skips": range(0, rules.skips, 2),
        "game.rounds": range(1, max(2 * phases, 4 * rules.rounds) + 1),
        **{key: [not value] for key, value in now.items() if isinstance(value, bool)},
    }
    parameters = [_listed(rules, key, list(values)) for key, values in usual.items() if key in now]
    if rules.is_race:
        parameters.append(_fewer_phases(rules))
    # Nobody wants a head start for the sake of the clock.
    if (
        rules.is_race
        and experiment.is_uneven
        and any(constraint.is_for_each for constraint in constraints)
    ):
        parameters.append(_handicap(experiment))
    return parameters


def _read(experiment: Experiment, key: str, typed: list[Any]) -> list[Any]:
    """A typed value that this table cannot play is an error."""
    each = [changed(experiment.rules, {key: value}) for value in typed]
    for rules in each:
        rules.read_players(experiment.players)
    return [flattened(rules.as_dict())[key] for rules in each]


def _listed(rules: Rules, key: str, values: list[Any]) -> Parameter:
    old = flattened(rules.as_dict())[key]
    values = [value for value in values if value != old]

    def size(place: int) -> float:
        return abs(values[place] - old) / old if type(old) is int and old else 1

    def near(place: int) -> Iterable[int]:
        return range(max(place - 2, 0), min(place + 3, len(values)))

    return Parameter(key, list(range(len(values))), near, size, values.__getitem__)


def _fewer_phases(rules: Rules) -> Parameter:
    """Those that stay keep their order, so the printed card still serves."""
    count = len(rules.phases)

    def near(kept: Kept) -> Iterator[Kept]:
        left_out = set(range(count)) - set(kept)
        for dropped in [None, *kept]:
            for added in [None, *left_out]:
                places = {*kept, added} - {dropped, None}
                is_near = dropped is None or added is None or abs(dropped - added) <= 3
                if 0 < len(places) < count and is_near:
                    yield tuple(place for place in range(count) if place in places)

    def size(kept: Kept) -> float:
        """To stop early is a little less of a change than to leave gaps."""
        return (count - len(kept) + (kept[-1] + 1 - len(kept)) / count) / count

    firsts = [tuple(range(length)) for length in range(1, count)]
    return Parameter(
        "phases", firsts, near, size, lambda kept: [str(rules.phases[n]) for n in kept]
    )


def _handicap(experiment: Experiment) -> Parameter:
    last = len(experiment.rules.phases)
    near = functools.partial(steps_from, last=last)
    first = experiment.first_phases

    def size(starts: Starts) -> float:
        return sum(abs(new - old) for new, old in zip(starts, first, strict=True)) / last

    return Parameter("handicap.phases", list(near(first)), near, size, list)
