"""A tip, and the TOML files that hold tips. docs/tips.md has the format."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

import msgspec

from simcore.errors import InputError, quoted, suggestion
from simcore.games import protocol_of
from simcore.limits import MAX_TIPS
from simcore.prose import printable
from simcore.rules.families import part_of
from simcore.rules.model import Rules
from simcore.rules.schema import BASES
from simcore.rules.text.files import parse_toml, read_text_file
from simcore.rules.text.words import as_list
from simcore.rules.validation import key_form
from simcore.tips.facts import Facts
from simcore.tips.language import Action, Condition, read_action, read_when
from simcore.tips.words import tip_in_words

FORMAT = 1


@dataclass(frozen=True)
class Tip:
    """Two are equal if they choose alike."""

    name: str = field(compare=False)
    says: str = field(compare=False)
    when: str = field(compare=False)
    do: tuple[str, ...] = field(compare=False)
    condition: Condition
    actions: tuple[Action, ...]
    games: tuple[str, ...] = field(default=(), compare=False)  # if it is meant only for some

    def suits(self, rules: Rules) -> bool:
        asked = protocol_of(rules).asked_under(rules)
        is_meant = rules.base in self.games or not self.games
        return is_meant and any(action.choice in asked for action in self.actions)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    do: str | list[str]
    name: str = ""
    says: str = ""
    when: str = ""
    games: str | list[str] = []


def facts_of(rules: Rules) -> Facts:
    return part_of(rules, __package__, "options").FACTS


def read_tip(
    do: str | Sequence[str],
    when: str,
    rules: Rules,
    name: str = "",
    says: str = "",
    games: Sequence[str] = (),
) -> Tip:
    facts, choices, steps = (
        facts_of(rules),
        protocol_of(rules).choices,
        tuple(map(str, as_list(do))),
    )
    if not steps:
        raise InputError("Say what to `do`, as in: discard most points.")
    condition = read_when(when, facts)
    actions = tuple(read_action(step, choices, facts, rules) for step in steps)
    says = says or tip_in_words(condition, actions, facts, rules)
    return Tip(printable(name), printable(says), when, steps, condition, actions, tuple(games))


def _tip_in(data: Any, number: int, rules: Rules, reads_all: bool) -> Tip | None:
    """Nothing, if it is meant for other games, unless all are read."""
    keys = _Entry.__struct_fields__
    given = {key_form(key): value for key, value in data.items()}
    try:
        for key in (key for key in given if key not in keys):
            raise InputError(f"There is no key {quoted(key)}. {suggestion(key, keys)}")
        entry = msgspec.convert(given, _Entry)
        name, games = entry.name or f"tip-{number}", as_list(entry.games)
        for game in (game for game in games if game not in BASES):
            raise InputError(f"There is no game {quoted(game)}. {suggestion(game, BASES)}")
        if games and rules.base not in games and not reads_all:
            return None
        return read_tip(entry.do, entry.when, rules, name, entry.says, games)
    except (InputError, msgspec.ValidationError) as error:
        named = f" ({quoted(given['name'])})" if "name" in given else ""
        raise InputError(
            f"tip {number}{named}: {str(error).rstrip('.')}.".replace("?.", "?")
        ) from None


class _File(msgspec.Struct):
    tips: list[dict[str, Any]] = []
    format: int = FORMAT


def _tips_in(text: str, rules: Rules, reads_all: bool = False) -> tuple[Tip, ...]:
    try:
        file = msgspec.convert({key_form(k): v for k, v in parse_toml(text).items()}, _File)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{printable(error)}. It is TOML, with a [[tips]] table for each tip."
        ) from None
    if file.format > FORMAT:
        raise InputError(
            f"it has format {file.format}, and this meldlab reads {FORMAT}. Install a newer one."
        )
    if not 0 < len(file.tips) <= MAX_TIPS:
        raise InputError(f"it has {len(file.tips)} [[tips]] tables, and must have 1 to {MAX_TIPS}.")
    tips = tuple(
        filter(None, (_tip_in(data, n, rules, reads_all) for n, data in enumerate(file.tips, 1)))
    )
    names = [tip.name for tip in tips]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"two tips are named {quoted(name)}. Rename one.")
    return tips


def read_tip_file(path: str, rules: Rules) -> tuple[Tip, ...]:
    """Those of its tips that are meant for this game."""
    text = read_text_file(path, "tip file")
    try:
        return _tips_in(text, rules)
    except InputError as error:
        raise InputError(f"In the tip file {quoted(path, 200)}: {error}") from None


@functools.lru_cache(maxsize=64)
def built_in_tips(rules: Rules) -> tuple[Tip, ...]:
    file = resources.files(__package__).joinpath(rules.family, "tips.toml")
    return _tips_in(file.read_text("utf-8"), rules, True) if file.is_file() else ()


def read_tips(typed: str, rules: Rules) -> tuple[Tip, ...]:
    """Names and files, joined by +. The files' tips come first, and then the built-in ones."""
    own, names = list[Tip](), set[str]()
    for part in map(str.strip, typed.split("+")):
        if part.lower().endswith(".toml"):
            own += read_tip_file(part, rules)
        else:
            names.add(part.lower().replace(" ", "").replace("_", "-"))
    known = built_in_tips(rules) if names else ()
    for name in sorted(names - {tip.name for tip in known}):
        hint = suggestion(name, [tip.name for tip in known if tip.suits(rules)])
        raise InputError(f"There is no tip {quoted(name)}. {hint} Your own go in a FILE.toml.")
    return (*own, *(tip for tip in known if tip.name in names))
