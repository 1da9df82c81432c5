"""Read the rule sets and sweeps of `variants` into a grid of tables to play."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.runs.settings import seat_policies
from simcore.catalog.spec import PolicySource, PolicySpec
from simcore.errors import InputError, quoted
from simcore.limits import MAX_VARIANTS
from simcore.rules.loader import Changes, RulesSource, load_rules, read_changes
from simcore.rules.model import Rules
from simcore.rules.text.counts import Count
from simcore.rules.text.words import as_list
from simcore.rules.validation import key_form

Policies = PolicySource | Sequence[PolicySource]
Sweeps = str | Sequence[str] | Mapping[str, Any]

_RANGE = re.compile(r"(\d{1,9})\s*(?:\.{2,3}|[-\u2013\u2026]|to)\s*(\d{1,9})")
_VALUE = re.compile(r"""(?:\[.*?\](?=\s*(?:[,;]\s*\[|$))|"[^"]*"|[^,;])+""")
_TOO_MANY = f"There may be up to {MAX_VARIANTS:,} variants. Vary fewer keys, or fewer values."


@dataclass(frozen=True)
class Variant:
    name: str
    rules: Rules
    policies: tuple[PolicySpec, ...]
    swept: dict[str, Any]


def read_sweeps(given: Sweeps) -> dict[str, list[Any]]:
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [tuple(str(text).partition("=")[::2]) for text in as_list(given)]  # type: ignore[misc]
    sweeps: dict[str, list[Any]] = {}
    for typed, values in pairs:
        key = key_form(typed)
        if key in sweeps:
            raise InputError(f"{quoted(key)} is varied twice. List all its values at once.")
        sweeps[key] = read_values(key, values) if isinstance(values, str) else as_list(values)
        if not (key and sweeps[key]):
            raise InputError(
                f"Cannot read the values for {quoted(typed)}. Write it like deck.skips=0,4,8 or "
                "players=2..6."
            )
    return sweeps


def read_values(key: str, text: str) -> list[Any]:
    values: list[Any] = []
    text = ",".join(text.split()) if re.fullmatch(r"[\d\s]+", text) else text
    for word in filter(None, map(str.strip, _VALUE.findall(text))):
        if key == "policy" and values and "=" in word and ":" not in word:
            values[-1] += f",{word}"  # a further option of the policy before
        elif ends := _RANGE.fullmatch(word):
            first, last = map(int, ends.groups())
            if abs(last - first) >= MAX_VARIANTS:
                raise InputError(_TOO_MANY)
            step = 1 if first <= last else -1
            values += range(first, last + step, step)
        elif re.fullmatch(r"0\d\d", word):
            raise InputError(
                f"Commas separate the values in {quoted(text)}, so write 1000 without one."
            )
        else:
            values.append(int(word) if re.fullmatch("[0-9]{1,9}", word) else word)
    return values


def grid_of(
    sources: Sequence[RulesSource],
    changes: Changes,
    sweeps: dict[str, list[Any]],
    players: Count | None,
    policy: Policies,
) -> list[Variant]:
    """Each rule set with each combination of values. All are checked before any is played."""
    if len(sources) * math.prod(map(len, sweeps.values())) > MAX_VARIANTS:
        raise InputError(_TOO_MANY)
    rule_sets = [load_rules(source, changes) for source in sources]
    names, variants = _told_apart([rules.name for rules in rule_sets]), []
    for name, rules in zip(names, rule_sets, strict=True):
        for values in itertools.product(*sweeps.values()):
            swept = dict(zip(sweeps, values, strict=True))
            variants.append(
                _variant(name * (len(names) > 1 or not swept), rules, swept, players, policy)
            )
    # A handicap says how many play, and then must say it for those that have none.
    sizes = {len(variant.rules.head_starts) for variant in variants} - {0}
    if players is None and "players" not in sweeps and len(sizes) == 1:
        return grid_of(sources, changes, sweeps, sizes.pop(), policy)
    return variants


def _variant(
    name: str, rules: Rules, swept: dict[str, Any], players: Count | None, policy: Policies
) -> Variant:
    place = ", ".join(filter(None, [name, *(f"{key}={value}" for key, value in swept.items())]))
    try:
        rules = changed(rules, {k: v for k, v in swept.items() if k not in ("players", "policy")})
        seated = seat_policies(swept.get("policy", policy), rules, swept.get("players", players))
    except InputError as error:
        raise InputError(f"In the variant {quoted(place, 200)}: {error}") from None
    if "policy" in swept:
        label = " | ".join(dict.fromkeys(spec.label for spec in seated))
        place, swept = place.replace(str(swept["policy"]), label), swept | {"policy": label}
    return Variant(place, rules, seated, swept)


def changed(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """With values of a sweep, which may still be as they were typed."""
    typed = [f"{key}={value}" for key, value in values.items() if isinstance(value, str)]
    given = {key: value for key, value in values.items() if not isinstance(value, str)}
    return load_rules(rules, read_changes(typed) | given)


def _told_apart(names: list[str]) -> list[str]:
    uses = Counter(names)
    return [f"{name} ({place})" if uses[name] > 1 else name for place, name in enumerate(names, 1)]
