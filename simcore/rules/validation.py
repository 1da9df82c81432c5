"""Check every key and value of a complete rule set, and freeze it."""

import difflib
import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simcore import limits
from simcore.cards import COLORS, RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.prose import printable
from simcore.rules.goals import Board, Goal
from simcore.rules.model import Rules
from simcore.rules.schema import BASES, MAHJONG, QUICKPLAY, SETTINGS, Setting, settings_of
from simcore.rules.text.counts import read_count
from simcore.rules.text.palette import Palette
from simcore.rules.text.phases import read_phase
from simcore.rules.text.rows import read_row

_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}
_TILE_COPIES = 4
_SECTIONS = {setting.section for setting in SETTINGS}


def key_form(key: object) -> str:
    return re.sub(r"[-\s]+", "_", str(key).strip().lower())


def flattened(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in one spelling, and those of sections as `section.key`."""
    flat: dict[str, Any] = {}
    for typed, value in table.items():
        key = key_form(typed)
        is_section = isinstance(value, Mapping) and key in _SECTIONS
        entries = [(f"{key}.{key_form(k)}", v) for k, v in value.items()] if is_section else None
        for path, entry in [(key, value)] if entries is None else entries:
            if path in flat:
                raise InputError(f"The key {quoted(path)} is given twice. Keep one.")
            flat[path] = entry
    return flat


def rules_from(values: dict[str, Any]) -> Rules:
    base = values["base"]
    settings, list_key = settings_of(base), BASES[base].list_key
    _refuse_unknown(values, ["base", "name", list_key, *(s.path for s in settings)], base)
    fields: dict[str, Any] = {s.attribute: _read_setting(s, values[s.path]) for s in settings}
    palette = Palette(fields.get("color_names", COLORS))
    read = functools.partial(read_phase, palette=palette)
    if base == MAHJONG:
        boards = _entries(values, list_key, 4, limits.MAX_BOARDS)
        fields |= {"hand_size": RACK_SIZE, "natural_copies": _TILE_COPIES}
        fields["boards"] = tuple(_read_board(board, n) for n, board in enumerate(boards, 1))
    elif base == QUICKPLAY:
        phase_cards = _entries(values, list_key, 4, limits.MAX_PHASE_CARDS)
        fields["phases"] = tuple(_read_scored(card, "phase", read) for card in phase_cards)
    elif list_key:
        fields["phases"] = tuple(map(read, _entries(values, list_key, 1, limits.MAX_PHASES)))
    return Rules(base, _read_name(values["name"]), **fields)


def _refuse_unknown(table: Mapping[str, Any], known: list[str], place: str) -> None:
    for key in table:
        if key in known:
            continue
        if key in [
            *(setting.path for setting in SETTINGS),
            *(base.list_key for base in BASES.values()),
        ]:
            raise InputError(f"The key {quoted(key)} does not apply to {place}. Remove it.")
        section, _, last = key.rpartition(".")
        if last in known:
            raise InputError(f"The key '{last}' must stand above the first [section]. Move it up.")
        raise InputError(f"Unknown key {quoted(key)} for {place}. {_hint(section, last, known)}")


def _hint(section: str, name: str, known: list[str]) -> str:
    """Keys are compared without their sections, which would make them all look alike."""
    siblings = [path for path in known if path.startswith(f"{section or name}.")]
    for paths in (siblings, known):
        by_name = {path.rpartition(".")[2]: path for path in reversed(paths)}
        if close := difflib.get_close_matches(name[:60], by_name, n=1, cutoff=0.75):
            return f"Did you mean '{by_name[close[0]]}'?"
    return f"Choose from: {', '.join(siblings or known)}."


def _read_setting(setting: Setting, value: object) -> object:
    if setting.read:
        return setting.read(value)
    if setting.span:
        return read_count(value, setting.path, setting.span[1], setting.span[0])
    return read_flag(setting.path, value)


def read_flag(key: str, value: object) -> bool:
    if key_form(value) not in _FLAGS:
        raise InputError(f"{key} is true or false, not {quoted(value)}.")
    return _FLAGS[key_form(value)]


def _read_name(name: object) -> str:
    text = " ".join(str(name).split()) if isinstance(name, str | int) else ""
    if not 0 < len(text) <= limits.MAX_NAME or re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise InputError(
            f"A name is 1 to {limits.MAX_NAME} printable characters, which {quoted(name)} is not."
        )
    return printable(text)


def _entries(table: Mapping[str, Any], key: str, least: int, most: int) -> Sequence[Any]:
    entries = table.get(key, [])
    if not isinstance(entries, list | tuple):
        raise InputError(f"'{key}' is a list in square brackets, not {quoted(entries)}.")
    if not least <= len(entries) <= most:
        raise InputError(f"'{key}' takes {least} to {most} entries, and has {len(entries)}.")
    return entries


def _read_table(entry: object, keys: list[str], place: str) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        shape = ", ".join(f"{key} = ..." for key in keys)
        raise InputError(f"Write {place} as {{ {shape} }}, not as {quoted(entry)}.")
    table = flattened(entry)
    _refuse_unknown(table, keys, place)
    return table


def _read_scored(entry: object, kind: str, read: Callable[[str], Goal]) -> Goal:
    """A phase card or a row, with its points."""
    table = _read_table(entry, [kind, "points"], f"a {kind} with points")
    if absent := [key for key in (kind, "points") if key not in table]:
        raise InputError(f"Add '{absent[0]}' to the entry {quoted(entry)}.")
    goal = read(table[kind])
    return replace(
        goal, points=read_count(table["points"], f"points of '{goal}'", limits.MAX_POINTS)
    )


def _read_board(entry: object, number: int) -> Board:
    table = _read_table(entry, ["name", "rows"], "a board")
    rows = tuple(
        _read_scored(row, "row", read_row) for row in _entries(table, "rows", 1, limits.MAX_ROWS)
    )
    return Board(_read_name(table.get("name", f"Board {number}")), rows)
