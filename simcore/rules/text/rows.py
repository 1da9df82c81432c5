"""Read a mahjong row: "3 x red* + 3 x 5* + 2 x dragon"."""

import functools
import re

from simcore.cards import HIGHEST_TILE, RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.rules.goals import Goal, TileGroup
from simcore.rules.text.words import normalized, split_groups, vocabulary_of, words_of

ROW_SIZE = RACK_SIZE + 1

_VOCABULARY = vocabulary_of(
    "red reds r",
    "green greens g",
    "blue blues b",
    "dragon dragons d",
    "*",
    ignored="x of any tile tiles s ' \u2019 ( )",
) | {"pair": "2", "pung": "3", "kong": "4", "a": ""}

_COLOR, _FACE = "red|green|blue", "[0-9]+|dragon"
_FORMS = [
    re.compile(rf"(?P<size>[0-9]+)(?: (?P<color>{_COLOR}))?(?: (?P<face>{_FACE}))?"),
    re.compile(rf"(?P<size>[0-9]+) (?P<face>{_FACE}) (?P<color>{_COLOR})"),
]


@functools.lru_cache(maxsize=256)
def is_row(text: str) -> bool:
    """Whether the text is a whole row, or is marked as one by what no phase has."""
    try:
        return bool(read_row(text))
    except InputError:
        marks = rf"dragon|x ?({_COLOR})( ?[0-9])? ?\*? ?(\+|$)|[0-9] ?x ?[0-9] ?\*? ?(\+|$)"
        return bool(re.search(marks, normalized(text, "phase")))


def read_row(text: str) -> Goal:
    context = f"the row {quoted(text)}"
    parts = split_groups(normalized(text, "row", line_end=" + "))
    row = Goal(tuple(_read_group(part, context) for part in parts))
    if row.size != ROW_SIZE:
        raise InputError(f"A row is eight tiles, and {context} has {row.size}.")
    return row


def _read_group(part: str, context: str) -> TileGroup:
    spaced = re.sub(r"\b([rgb])d\b", r"\1 d", re.sub(r"(?<=[0-9])( ?x)(?=[a-z])", r"\1 ", part))
    spaced = re.sub(rf"^ ?((?:{_COLOR})\b.*) x ?([0-9]+)( ?\*?) ?$", r"\2 x \1\3", spaced)
    words = words_of(spaced, _VOCABULARY, context)
    spoken = " ".join(words).removesuffix(" *")
    found = next((match for form in _FORMS if (match := form.fullmatch(spoken))), None)
    if not found or not (found["color"] or found["face"]):
        raise InputError(
            f"Cannot read {quoted(part.strip())} in {context}. "
            "Write a group like '3 x red*', '3 x 5', '2 x green 7' or '2 x dragon'."
        )
    group = TileGroup(int(found["size"]), found["color"] or "", found["face"] or "", "*" in words)
    if not group.size:
        raise InputError(f"There is an empty group in {context}. A group has one tile or more.")
    if not group.tiles:
        raise InputError(f"There is no such tile in {context}: tiles run 1-{HIGHEST_TILE}.")
    return group
