"""A rule set as a commented file, or as options for the command line."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit

from simcore.rules.caveats import caveat, differences_in
from simcore.rules.model import Rules
from simcore.rules.schema import BASES, settings_of


def comment_lines(text: str) -> list[str]:
    return textwrap.wrap(text, 96, initial_indent="# ", subsequent_indent="# ")


def inline(value: Any, one_a_line: bool = True) -> Any:
    """A value for TOML that needs no section of its own."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(item, one_a_line) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend([inline(item, False) for item in value])
        is_long = any(isinstance(item, dict) or len(str(item)) > 16 for item in value)
        return array.multiline(one_a_line and is_long)
    return tomlkit.item(value)


def _add_comment(place: Any, text: str) -> None:
    for line in comment_lines(text):
        place.add(tomlkit.comment(line.removeprefix("# ")))


def rule_file_text(rules: Rules) -> str:
    """TOML that `load_rules` reads back as the same rules."""
    base, data, document = BASES[rules.base], rules.as_dict(), tomlkit.document()
    _add_comment(document, f"{base.description}. Play an edited copy with: simulate --rules FILE")
    _add_comment(document, caveat(rules))
    _add_comment(document, base.help)
    document["base"] = tomlkit.item(rules.base).comment("any key left out keeps this game's value")
    document["name"] = rules.name
    if rules.phases:
        document[base.list_key] = inline(data[base.list_key]).multiline(True)
    for setting in settings_of(rules.base):
        value = tomlkit.item(data[setting.section][setting.key])
        document.setdefault(setting.section, tomlkit.table()).add(setting.key, value)
        value.comment(setting.meaning)
    if rules.boards:
        boards = data[base.list_key]
        document[base.list_key] = [board | {"rows": inline(board["rows"])} for board in boards]
    return tomlkit.dumps(document)


def meanings_in(rules: Rules) -> dict[str, str]:
    return {setting.path: setting.meaning for setting in settings_of(rules.base)}


def rule_options(rules: Rules) -> list[str]:
    """Command-line options that give these rules with no file."""
    return ["--rules", rules.base, *change_options(differences_in(rules))]


def change_options(changes: Mapping[str, Any]) -> list[str]:
    texts = [f"{key}={inline(value, False).as_string()}" for key, value in changes.items()]
    return [word for text in texts for word in ("--set", text)]


def value_text(value: Any) -> str:
    """As it is typed after `=`."""
    return inline(value, False).as_string() if isinstance(value, bool | list) else str(value)
