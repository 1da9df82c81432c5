"""Read a policy: `NAME`, `NAME:key=value,key=value`, `FILE.py:NAME`, or a `Policy` object."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_POLICY_TEXT
from simcore.policies.catalog import POLICIES, Catalog
from simcore.policies.hand_value import ValueWeights
from simcore.policies.plugins.plugin import Plugin
from simcore.policies.plugins.policy import Policy
from simcore.policies.versions import SEARCH_VERSION, corrected_choices
from simcore.rules.text.counts import read_count
from simcore.rules.text.files import read_text_file
from simcore.rules.validation import read_flag

DEFAULT_BUDGET = 800
MAX_BUDGET = 1_000_000
_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<name>[^:,]*)(?:[:,](?P<options>.*))?)?", re.IGNORECASE)


@dataclass(frozen=True)
class PolicySpec:
    """A policy with everything settled. Two that are equal play alike."""

    label: str = field(compare=False)
    choices: tuple[tuple[str, str], ...]
    numbers: tuple[tuple[str, float], ...]
    versions: tuple[tuple[tuple[str, str], int], ...]  # of the ways in its game
    mistakes: float = 0.0
    budget: int = DEFAULT_BUDGET
    plugin: Plugin | None = None
    own: frozenset[str] = frozenset()  # the choices that the plug-in makes
    compile: bool = True

    def uses(self, way: str) -> bool:
        return any(chosen == way for _, chosen in self.choices)

    @property
    def may_roll(self) -> bool:
        """Whether its moves may depend on its seat's random stream."""
        ways = {way for _, way in self.choices}
        return bool(self.mistakes or self.own or ways - {"greedy", "expert"})

    @property
    def numbers_read(self) -> dict[str, float]:
        numbers = dict(self.numbers)
        if self.uses("expert") or self.uses("search"):
            return numbers
        return {name: numbers[name] for name in ValueWeights.fields if self.uses("least-useful")}

    def as_dict(self) -> dict[str, Any]:
        """All that decides its play, for a manifest."""
        described: dict[str, Any] = {"policy": self.label, "choices": dict(self.choices)}
        described |= {"mistakes": self.mistakes}
        if self.uses("search"):
            described |= {"budget": self.budget, "search_version": SEARCH_VERSION}
        optional = {
            "numbers": self.numbers_read,
            "versions": corrected_choices(self.choices, dict(self.versions)),
        }
        described |= {key: value for key, value in optional.items() if value}
        return described | (self.plugin.digests if self.plugin else {})


PolicySource = str | Policy | PolicySpec


def is_file(text: str) -> bool:
    return bool(_FILE.fullmatch(text.strip()))


def read_spec(given: PolicySource, catalog: Catalog) -> PolicySpec:
    if isinstance(given, PolicySpec):
        return given
    if isinstance(given, Policy):
        names = ",".join(
            f"{key}={getattr(f, '__name__', 'own')}" for key, f in given.choices.items()
        )
        return _with_plugin(Plugin(given=given), f"{given.base}+{names}", catalog)
    if callable(given):
        raise InputError(
            'A function is no policy yet. Say which choice it makes: Policy("greedy", discard=f).'
        )
    if not isinstance(given, str) or len(given) > MAX_POLICY_TEXT or not given.isprintable():
        raise InputError(f"Cannot read the policy {quoted(given)}. Write it like greedy.")
    text = given.strip()
    if file := _FILE.fullmatch(text):
        plugin = Plugin(
            file["path"], file["name"] or "", read_text_file(file["path"], "policy file")
        )
        return with_options(_with_plugin(plugin, text, catalog), file["options"] or "", catalog)
    name, _, options = text.lower().replace(" ", "").partition(":")
    if name not in POLICIES:
        hint = suggestion(name, POLICIES)
        raise InputError(f"Unknown policy {quoted(name)}. {hint} Your own is FILE.py:NAME.")
    if not catalog.offers(name):
        raise InputError(f"There is no policy {quoted(name)} for {catalog.game}. Use greedy.")
    label = f"{name}:{options}" if options else name
    numbers, versions = tuple(catalog.numbers.items()), tuple(catalog.versions.items())
    spec = PolicySpec(label, catalog.choices_of(name), numbers, versions)
    return with_options(spec, options, catalog)


def _with_plugin(plugin: Plugin, label: str, catalog: Catalog) -> PolicySpec:
    policy, known = plugin.policy, catalog.ways
    if _FILE.fullmatch(policy.base):
        raise InputError(f"The base of {quoted(label)} must be a built-in policy.")
    for choice in policy.choices:
        if choice not in known:
            hint = suggestion(choice, known)
            raise InputError(
                f"{quoted(label)}: {catalog.game} has no choice {quoted(choice)}. {hint}"
            )
    return replace(
        read_spec(policy.base, catalog), label=label, plugin=plugin, own=frozenset(policy.choices)
    )


def with_options(spec: PolicySpec, options: str, catalog: Catalog) -> PolicySpec:
    """Apply `key=value,key=value`, leaving the label as it is."""
    ways, choices, numbers = catalog.ways, dict(spec.choices), dict(spec.numbers)
    values = _split_options(options)
    for key, value in values.items():
        if key in ways:
            choices[key] = value.replace("_", "-")
            if choices[key] not in ways[key]:
                raise InputError(
                    f"Unknown way to {key}: {quoted(value)}. {suggestion(value, ways[key])}"
                )
        elif key in numbers:
            numbers[key] = _read_number(key, value, *number_range(key))
        elif key == "mistakes":
            spec = replace(spec, mistakes=_read_number(key, value, 0, 1))
        elif key == "budget":
            spec = replace(spec, budget=read_count(value, key, MAX_BUDGET))
        elif key == "compile" and spec.plugin:
            spec = replace(spec, compile=read_flag(key, value))
        else:
            hint = suggestion(key, [*ways, "mistakes", "budget", *numbers])
            raise InputError(f"A policy in {catalog.game} has no option {quoted(key)}. {hint}")
    spec = replace(
        spec,
        choices=tuple(choices.items()),
        numbers=tuple(numbers.items()),
        own=spec.own - set(values),
    )
    if "budget" in values and not spec.uses("search"):
        raise InputError("Only search has a budget. Write search:budget=500.")
    if idle := (values.keys() & numbers) - spec.numbers_read.keys():
        raise InputError(f"Only expert and search read the number '{min(idle)}'.")
    return spec


def variant(spec: PolicySpec, options: str, catalog: Catalog) -> PolicySpec:
    """The policy with further options, and a label that reads back as just that."""
    file = _FILE.fullmatch(spec.label)
    stem, _, earlier = spec.label.partition(":")
    if file:
        stem, earlier = f"{file['path']}:{file['name']}", file["options"] or ""
    merged = ",".join(map("=".join, (_split_options(earlier) | _split_options(options)).items()))
    return replace(with_options(spec, options, catalog), label=f"{stem}:{merged}")


def _split_options(options: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for option in filter(None, re.split(r",(?![0-9]{3}\b)", options.lower().replace(" ", ""))):
        key, equals, value = option.partition("=")
        if not equals or key in values:
            raise InputError(f"Cannot read {quoted(option)}: give each option once, as key=value.")
        values[key] = value
    return values


def number_range(name: str) -> tuple[float, float]:
    return {"decay": (0.01, 1.0), "ambition": (-10.0, 10.0)}.get(name, (-1000.0, 1000.0))


def _read_number(key: str, text: str, least: float, most: float) -> float:
    try:
        number = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{key} is a number from {least} to {most}, not {quoted(text)}.")
    return number
