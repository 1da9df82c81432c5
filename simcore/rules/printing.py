"""A rule set as a commented file, and the line that says which parts of it are ours."""

import json
import textwrap

from simcore.rules.checking import flattened
from simcore.rules.loading import load_rules
from simcore.rules.model import Rules
from simcore.rules.schema import (
    BUILT_IN,
    CLASSIC,
    LIST_KEYS,
    MAHJONG,
    PHASE10,
    QUICKPLAY,
    settings_of,
)

_PHASE_HELP = (
    "A phase has up to five groups and ten cards. Groups: set N, run N, color N, color run N, "
    "even N, odd N, even or odd N, color even N, color odd N, color even or odd N."
)
_ROW_HELP = (
    "Four boards or more. A row is eight tiles in groups of identical tiles: 3 x red, 3 x 5, "
    "2 x green 7, 2 x dragon, 2 x blue dragon. A * lets jokers into the group."
)
_ASSUMED = {
    PHASE10: "one skip at a time on a player; a round stalls after 400 turns",
    CLASSIC: "a round stalls after 400 turns",
    QUICKPLAY: (
        "a laid card stays open; a rack costs nothing; the phase deck is refilled; rounds stall "
        "after 400 turns"
    ),
    MAHJONG: (
        "dragons count as their colour; jokers may fill a whole group; lucky swaps are blind; any "
        "accepting space allows a call; the best row scores; boards move right"
    ),
}


def caveat(rules: Rules) -> str:
    """One line on the stand-ins and assumptions that results under these rules rest on."""
    built_in = load_rules(rules.base)
    stand_ins = [] if rules.base == PHASE10 else ["tile set"]
    if rules.is_quickplay and rules.phases == built_in.phases:
        stand_ins.append("phase cards")
    if set(rules.boards) & set(built_in.boards):
        stand_ins.append("boards")
    ours = f"Stand-ins, not the publisher's: the {' and '.join(stand_ins)}. " if stand_ins else ""
    return f"{ours}Assumed rules: {_ASSUMED[rules.base]} (all in docs/rules.md)."


def rule_file_text(rules: Rules) -> str:
    """TOML that `load_rules` reads back as the same rules."""
    data = rules.as_dict()
    lines = [
        *_comment(f"{BUILT_IN[rules.base]}. Play an edited copy with: simulate --rules FILE"),
        *_comment(caveat(rules)),
        f"base = {_toml(rules.base)}  # any key left out keeps this game's value",
        f"name = {_toml(rules.name)}",
    ]
    key = LIST_KEYS[rules.base]
    if not rules.is_mahjong:
        lines += ["", *_comment(_PHASE_HELP), *_list(key, data[key])]
    section = ""
    for setting in settings_of(rules.base):
        if setting.section != section:
            section = setting.section
            lines += ["", f"[{section}]"]
        lines.append(f"{setting.key} = {_toml(data[section][setting.key])}  # {setting.meaning}")
    if rules.is_mahjong:
        lines += ["", *_comment(_ROW_HELP)]
        for board in data[key]:
            lines += ["[[boards]]", f"name = {_toml(board['name'])}"]
            lines += [*_list("rows", board["rows"]), ""]
    return "\n".join(lines).rstrip() + "\n"


def _differences(rules: Rules) -> dict[str, object]:
    own, built_in = (flattened(given.as_dict()) for given in (rules, load_rules(rules.base)))
    return {key: value for key, value in own.items() if value != built_in[key]}


def changes_in(rules: Rules) -> dict[str, object]:
    """Each rule that differs from the built-in game, by its key."""
    return {key: value for key, value in _differences(rules).items() if key != "name"}


def changes_in_words(changes: dict[str, object]) -> str:
    return ", ".join(
        f"its own {key}" if isinstance(value, list) else f"{key}={_toml(value)}"
        for key, value in changes.items()
    )


def title_of(rules: Rules) -> str:
    """The name, and all that sets these rules apart from the built-in game."""
    game = " with ".join(filter(None, [rules.base, changes_in_words(changes_in(rules))]))
    return game if rules.name == rules.base else f"{rules.name} ({game})"


def rule_options(rules: Rules) -> list[str]:
    """Command-line options that give these rules with no file."""
    changes = [f"{key}={_toml(value)}" for key, value in _differences(rules).items()]
    return ["--rules", rules.base, *(word for change in changes for word in ("--set", change))]


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 96, initial_indent="# ", subsequent_indent="# ")


def _list(key: str, entries: list[object]) -> list[str]:
    return [f"{key} = [", *(f"    {_toml(entry)}," for entry in entries), "]"]


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
