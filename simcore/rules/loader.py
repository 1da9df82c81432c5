"""From a built-in name, a rule file and `--set` options to `Rules`."""

import contextlib
import functools
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import Path
from typing import Any

import tomli

from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_NAME
from simcore.rules.model import Rules
from simcore.rules.playable import check_playable
from simcore.rules.schema import BASES, PHASE10
from simcore.rules.text.files import parse_toml, read_text_file
from simcore.rules.text.words import as_list, normalized, number_in
from simcore.rules.validation import flattened, key_form, read_flag, rules_from

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | Rules
Changes = Mapping[str, Any] | Iterable[str]


def load_rules(source: RulesSource = PHASE10, changes: Changes = ()) -> Rules:
    """Rules by built-in name, file path or dict, with changes such as {"deck.skips": 0}."""
    rules = read_rules(source, changes)
    if rules is not source:
        is_file = isinstance(source, str | os.PathLike) and _base_form(source) not in BASES
        with _in_file(source) if is_file else contextlib.nullcontext():
            check_playable(rules)
    return rules


def read_rules(source: RulesSource = PHASE10, changes: Changes = ()) -> Rules:
    """For a question about one hand or phase: no whole game need be playable under them."""
    changed = {} if changes == () else read_changes(changes)
    if isinstance(source, Rules):
        return _complete(source.as_dict(), changed) if changed else source
    if isinstance(source, Mapping):
        return _complete(source, changed)
    if (
        isinstance(source, str)
        and (base := source if source in BASES else _base_form(source)) in BASES
    ):
        return read_rules(_built_in_rules(base), changed or ())
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Rules are a name, a path or a dict, not {quoted(source)}.")
    path = os.fspath(source)
    if not (os.path.exists(path) or re.search(r"[./\\]", path)):
        raise InputError(f"No rules or file named {quoted(path)}. {suggestion(path, BASES)}")
    text = read_text_file(path, "rule file")
    with _in_file(path):
        named = _parse_file(text)
        stem = "".join(filter(str.isprintable, Path(path).stem))[:MAX_NAME].strip()
        rules = _complete({"name": stem or "rule file"} | flattened(named), {})
    return read_rules(rules, changed)


@contextlib.contextmanager
def _in_file(path: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In the rule file {quoted(path, 200)}: {error}") from None


def _base_form(name: object) -> str:
    return key_form(name).replace("_", "-").replace("phase-10", PHASE10)


@functools.cache
def _built_in(base: str) -> dict[str, Any]:
    file = resources.files(__package__).joinpath("builtin", f"{base}.toml")
    return flattened(tomli.loads(file.read_text("utf-8"))) if BASES[base].list_key else {}


@functools.cache
def _built_in_rules(base: str) -> Rules:
    return _complete({"base": base}, {})


def _complete(named: Mapping[str, Any], changed: dict[str, Any]) -> Rules:
    """A rule set changes only what it names; the rest comes from its base."""
    values = _with_implied(flattened(named)) | _with_implied(changed)
    if "base" not in values and ("boards" in values or "phase_cards" in values):
        raise InputError('Say which game this is: base = "tiles-quickplay" or base = "mahjong".')
    typed = values.get("base", PHASE10)
    if (base := _base_form(typed)) not in BASES:
        raise InputError(f"Unknown base {quoted(typed)}. {suggestion(base, BASES)}")
    built_in = _built_in(base)
    if isinstance(values.get("phases"), list | tuple) and "phases" in built_in:
        values["phases"] = [_picked(phase, built_in["phases"]) for phase in values["phases"]]
    return rules_from({"name": base} | built_in | values | {"base": base})


def _with_implied(values: dict[str, Any]) -> dict[str, Any]:
    """Who asks for declared phases asks for phases in any order, unless they say otherwise."""
    declares = read_flag("play.declare_phase", values.get("play.declare_phase", False))
    return {"play.any_order": True} | values if declares else values


def _picked(phase: Any, phases: list[str]) -> Any:
    """A number stands for that phase of the base game."""
    index = number_in(normalized(str(phase), "phase"), "phase", len(phases), "phases")
    return phase if index is None else phases[index]


def _parse_file(text: str) -> dict[str, Any]:
    try:
        named = parse_toml(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{error}. A rule file is TOML, with text in straight quotes; "
            "`meldlab rules phase10` prints one to start from."
        ) from None
    if "format" in named:
        raise InputError("It is a position or a game. Give it to `advise --position` or `review`.")
    if not named:
        raise InputError("It is empty. `meldlab rules phase10` prints a file to start from.")
    return named


def read_changes(changes: Changes) -> dict[str, Any]:
    if not isinstance(changes, Mapping):
        pairs = [_read_change(str(change)) for change in as_list(changes)]
        changes = dict(pairs)
        for key in {key for key, value in pairs if value != changes[key]}:
            logging.getLogger("meldlab").warning(
                f"{quoted(key)} is set twice. The last value is used."
            )
    changed = flattened(changes)
    if "base" in changed:
        raise InputError("The base cannot be set as a change: choose it with --rules.")
    return changed


def _read_change(change: str) -> tuple[str, Any]:
    key, equals, value = change.partition("=")
    if not equals:
        raise InputError(f"Cannot read the change {quoted(change)}. Write it like deck.skips=0.")
    try:
        return key_form(key), parse_toml(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        if value.strip().startswith("["):
            raise InputError(
                f"Cannot read the list in {quoted(change)}. "
                """Quote it for the shell, like 'phases=["run 7", "set 4"]'."""
            ) from None
        return key_form(key), value
