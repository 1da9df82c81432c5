"""Read a policy: `NAME`, `NAME:key=value,key=value`, `FILE.py:NAME`, or a `Policy` object."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

from simcore.catalog.catalog import POLICIES, catalog_of
from simcore.errors import InputError, quoted, suggestion
from simcore.games import protocol_of
from simcore.limits import MAX_POLICY_TEXT, MAX_SAMPLES
from simcore.plugins.plugin import Plugin
from simcore.plugins.policy import Agent, Policy
from simcore.policies.hand_value import ValueNumbers
from simcore.policies.learned.weights import Weights, built_in_weights, read_weights
from simcore.rules.model import Rules
from simcore.rules.text.counts import read_count
from simcore.rules.text.files import read_text_file
from simcore.rules.validation import read_flag
from simcore.tips.tip import Tip, read_tips

DEFAULT_BUDGET = 800
LARGEST_NUMBER = 1e100
_STEADY = {"greedy", "expert", "learned"}  # strategies that never roll
_OPTIONS = ("mistakes", "budget", "weights", "tips", "compile")
_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<name>[^:,]*)(?:[:,](?P<options>.*))?)?", re.IGNORECASE)
_PATHS = re.compile(r"\b(weights|tips) *=(.*?)(?=, *\w+ *=|$)", re.IGNORECASE)


@dataclass(frozen=True)
class PolicySpec:
    """A policy with everything settled. Two that are equal play alike."""

    label: str = field(compare=False)
    choices: tuple[tuple[str, str], ...]
    numbers: tuple[tuple[str, float], ...]
    versions: tuple[tuple[str, int], ...]  # as in its game's catalog
    base: str = field(compare=False)  # the built-in policy that it began as
    mistakes: float = 0.0
    budget: int = DEFAULT_BUDGET
    plugin: Plugin | None = None
    own: frozenset[str] = frozenset()  # the choices that the plug-in makes
    own_numbers: tuple[tuple[str, float], ...] = ()
    compile: bool = True
    weights: Weights | None = None  # for learned and search
    tips: tuple[Tip, ...] = ()

    def uses(self, name: str) -> bool:
        return any(chosen == name for _, chosen in self.choices)

    @property
    def needs_weights(self) -> bool:
        return self.uses("learned") or self.uses("search")

    @property
    def agent(self) -> Agent | None:
        return self.plugin.policy if self.plugin and isinstance(self.plugin.policy, Agent) else None

    @property
    def may_roll(self) -> bool:
        """Whether its moves may depend on its seat's random stream."""
        strategies = {name for _, name in self.choices}
        return bool(self.mistakes or self.own or self.tips or strategies - _STEADY)

    @property
    def numbers_read(self) -> dict[str, float]:
        numbers = dict(self.numbers)
        if self.uses("expert") or self.uses("people") or self.needs_weights:
            return numbers
        return {name: numbers[name] for name in ValueNumbers.fields if self.uses("least-useful")}

    def as_dict(self) -> dict[str, Any]:
        """All that decides its play, for a manifest."""
        described: dict[str, Any] = {"policy": self.label, "choices": dict(self.choices)}
        described |= {"mistakes": self.mistakes}
        if self.uses("search"):
            described["budget"] = self.budget
        used = {word for choice, name in self.choices for word in (name, f"{choice}={name}")}
        used |= {f"{choice}=random" for choice, _ in self.choices if self.mistakes}
        optional = {
            "numbers": self.numbers_read,
            "own_numbers": dict(self.own_numbers),
            "memory": self.plugin and self.plugin.policy.memory,
            "weights_sha256": self.weights and self.weights.digest,
            "tips": [{"name": t.name, "when": t.when, "do": list(t.do)} for t in self.tips],
            "versions": {name: number for name, number in self.versions if name in used},
        }
        described |= {key: value for key, value in optional.items() if value}
        return described | (self.plugin.digests if self.plugin else {})


PolicySource = str | Policy | PolicySpec


def is_file(text: str) -> bool:
    return bool(_FILE.fullmatch(text.strip()))


def policy_for(weights: object) -> str:
    """The text of `learned` with a weights file, if its name would read back from that."""
    text = f"learned:weights={weights}"
    reads_back = _PATHS.findall(text) == [("weights", str(weights).strip())]
    if is_file(text) or not text.isprintable() or not reads_back:
        raise InputError(
            f"A policy cannot name the file {quoted(str(weights), 200)}. Try weights.json."
        )
    return text


def read_policy(given: PolicySource, rules: Rules) -> PolicySpec:
    catalog = catalog_of(rules)
    if isinstance(given, PolicySpec):
        return given
    if isinstance(given, Policy):
        return _with_plugin(Plugin(given=given), given.label, rules)
    if callable(given):
        raise InputError(
            'A plain function is not a policy. Name its choice: Policy("greedy", discard=f). '
            "If it takes observations and masks: analysis.Agent(f)."
        )
    if not isinstance(given, str) or len(given) > MAX_POLICY_TEXT or not given.isprintable():
        raise InputError(f"Cannot read the policy {quoted(given)}. Write it like greedy.")
    text = given.strip()
    if file := _FILE.fullmatch(text):
        plugin = Plugin(
            file["path"], file["name"] or "", read_text_file(file["path"], "policy file")
        )
        return with_options(_with_plugin(plugin, text, rules), file["options"] or "", rules)
    typed, _, options = text.partition(":")
    name, options = typed.lower().replace(" ", ""), _joined(_split_options(options))
    if name not in POLICIES:
        hint = suggestion(name, POLICIES)
        raise InputError(f"Unknown policy {quoted(name)}. {hint} Your own is FILE.py:NAME.")
    if not catalog.offers(name):
        raise InputError(f"There is no policy {quoted(name)} for {rules.base}. Use greedy.")
    label = f"{name}:{options}" if options else name
    numbers, versions = tuple(catalog.numbers.items()), tuple(catalog.versions.items())
    spec = PolicySpec(label, catalog.choices_of(name), numbers, versions, name)
    return with_options(spec, options, rules)


def _with_plugin(plugin: Plugin, label: str, rules: Rules) -> PolicySpec:
    policy, known = plugin.policy, catalog_of(rules).strategies
    if _FILE.fullmatch(policy.base):
        raise InputError(f"The base of {quoted(label)} must be a built-in policy.")
    for choice in policy.choices:
        if choice not in known:
            hint = suggestion(choice, known)
            raise InputError(
                f"{quoted(label)}: {rules.base} has no choice {quoted(choice)}. {hint}"
            )
    for name in {name.lower() for name in policy.numbers} & {*known, *_OPTIONS} - {"tips"}:
        raise InputError(
            f"{quoted(label)}: '{name}' is an option of every policy. Rename that number."
        )
    numbers = tuple((name.lower(), value) for name, value in policy.numbers.items())
    base = read_policy(policy.base, rules)
    own = frozenset(
        protocol_of(rules).choice_names if isinstance(policy, Agent) else policy.choices
    )
    return replace(base, label=label, plugin=plugin, own=own, own_numbers=numbers)


def with_options(spec: PolicySpec, options: str, rules: Rules) -> PolicySpec:
    """Apply `key=value,key=value`, leaving the label as it is."""
    catalog = catalog_of(rules)
    strategies, choices, numbers = catalog.strategies, dict(spec.choices), dict(spec.numbers)
    values, own = _split_options(options), dict(spec.own_numbers)
    for key, value in values.items():
        if key in own:
            own[key] = _read_number(key, value, -LARGEST_NUMBER, LARGEST_NUMBER)
        elif key in strategies:
            choices[key] = value.replace("_", "-")
            if choices[key] not in strategies[key]:
                raise InputError(
                    f"Unknown way to {key}: {quoted(value)}. {suggestion(value, strategies[key])}"
                )
        elif key in numbers:
            numbers[key] = _read_number(key, value, *number_range(key))
        elif key == "mistakes":
            spec = replace(spec, mistakes=_read_number(key, value, 0, 1))
        elif key == "budget":
            spec = replace(spec, budget=read_count(value, key, MAX_SAMPLES))
        elif key == "weights":
            spec = replace(spec, weights=read_weights(value))
        elif key == "tips":
            spec = replace(spec, tips=read_tips(value, rules))
        elif key == "compile" and spec.plugin:
            spec = replace(spec, compile=read_flag(key, value))
        else:
            hint = suggestion(key, [*own, *strategies, *_OPTIONS[:-1], *numbers])
            raise InputError(f"A policy in {rules.base} has no option {quoted(key)}. {hint}")
    spec = replace(
        spec,
        choices=tuple(choices.items()),
        numbers=tuple(numbers.items()),
        own=spec.own - set(values),
        own_numbers=tuple(own.items()),
    )
    if "budget" in values and not spec.uses("search"):
        raise InputError("Only search has a budget. Write search:budget=500.")
    if "weights" in values and not spec.needs_weights:
        raise InputError("Only learned and search have weights. Write learned:weights=FILE.")
    if idle := (values.keys() & numbers) - spec.numbers_read.keys() - own.keys():
        raise InputError(f"Only expert, people, learned and search read the number '{min(idle)}'.")
    if not (spec.needs_weights and catalog.features):
        return replace(spec, weights=None)
    weights = spec.weights or built_in_weights(rules)
    weights.networks(catalog.features)
    return replace(spec, weights=weights)


def variant(spec: PolicySpec, options: str, rules: Rules) -> PolicySpec:
    """The policy with further options, and a label that reads back as just that."""
    file = _FILE.fullmatch(spec.label)
    stem, _, earlier = spec.label.partition(":")
    if file:
        stem, earlier = f"{file['path']}:{file['name']}", file["options"] or ""
    merged = _joined(_split_options(earlier) | _split_options(options))
    return replace(with_options(spec, options, rules), label=f"{stem}:{merged}")


def under(spec: PolicySpec, rules: Rules) -> PolicySpec:
    """With just the choices and numbers of these rules, for it may have been read for others."""
    catalog, chosen, numbers = catalog_of(rules), dict(spec.choices), dict(spec.numbers)
    return replace(
        spec,
        choices=tuple((c, chosen.get(c, usual)) for c, usual in catalog.choices_of(spec.base)),
        numbers=tuple((name, numbers.get(name, usual)) for name, usual in catalog.numbers.items()),
    )


def canonical(spec: PolicySpec, rules: Rules) -> PolicySpec:
    """With each strategy under its first name, so that policies which play alike are equal."""
    known, spec = catalog_of(rules).strategies, under(spec, rules)
    choices = tuple(
        (
            choice,
            next(first for first, kernel in known[choice].items() if kernel is known[choice][name]),
        )
        for choice, name in spec.choices
    )
    return replace(spec, choices=choices)


def _joined(options: dict[str, str]) -> str:
    return ",".join(map("=".join, options.items()))


def _split_options(options: str) -> dict[str, str]:
    """A path is kept as it was typed, up to the next option."""
    values: dict[str, str] = {}
    paths = {key.lower(): path.strip() for key, path in _PATHS.findall(options)}
    options = _PATHS.sub(r"\1=", options).lower().replace(" ", "")
    for option in filter(None, re.split(r",(?![0-9]{3}\b)", options)):
        key, equals, value = option.partition("=")
        if not equals or key in values:
            raise InputError(f"Cannot read {quoted(option)}: give each option once, as key=value.")
        values[key] = paths.get(key, value)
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
