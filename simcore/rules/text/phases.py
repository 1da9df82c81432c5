"""Read a phase: "set 3 + run 4", "2 sets of 3", "7 cards of one colour"."""

import re

from simcore.errors import InputError, quoted
from simcore.limits import MAX_DEALT, MAX_PHASE_GROUPS
from simcore.rules.goals import Goal, Group
from simcore.rules.text.words import normalized, split_groups, vocabulary_of, words_of

_VOCABULARY = vocabulary_of(
    "set sets",
    "run runs straight straights sequence sequences",
    "color colors colored suit flush",
    "even evens",
    "odd odds",
    "pair pairs",
    "kind",
    "or /",
    "of",
    "x *",
    "a an",
    ignored="card cards tile tiles number numbers numbered all the with ( ) :",
) | {"in": "of", "same": "1", "single": "1"}

_LABEL = re.compile(
    r"^(?:(?:phase ?#?|#)[0-9]+ ?[-:.)]?|#?[0-9]+ ?(?:[:)]|\.(?![0-9])| - ))(?=.*[a-z])"
)
_UNCOUNTED = re.compile(
    r"(?:\w+[ -](?:card|tile) )?(?:color )?(?:set|run|straight|sequence|pair|triple)s\b"
)
_COUNTABLE = re.compile(r"pair\b|\w+[ -]of[ -]a[ -]kind")
_ONE_COLOR = re.compile(r"(?: of)?(?: a)? 1 color$| of(?: a)? color$|(?<=.) 1 color(?= )")
_ONLY_A_COLOR = re.compile(r"(all )?((of|in) )?(the |a )?(1|one|same|single) color")
_PATTERN = "set|run|even or odd|even|odd"
_COUNT = r"(?:(?P<count>[0-9]+|a) (?:x )?)?"
_FORMS = [
    re.compile(rf"{_COUNT}(?P<size>[0-9]+) of a (?P<pattern>kind)"),
    re.compile(rf"{_COUNT}(?P<pattern>pair)"),
    re.compile(rf"{_COUNT}(?P<color>color )?(?P<pattern>{_PATTERN}) (?:of )?(?P<size>[0-9]+)"),
    re.compile(rf"{_COUNT}(?P<color>color) (?:of )?(?P<size>[0-9]+)"),
    re.compile(rf"{_COUNT}(?P<size>[0-9]+) (?P<color>color )?(?P<pattern>even or odd|even|odd)"),
    re.compile(rf"{_COUNT}(?P<size>[0-9]+)(?P<color> color)?"),
]


def read_phase(text: str) -> Goal:
    context = f"the phase {quoted(text)}"
    plain = _without_label(normalized(text, "phase", line_end=" + "), context)
    parts = split_groups(plain)
    if len(parts) == 2 and _ONLY_A_COLOR.fullmatch(parts[1].strip()):
        parts = [f"{parts[0]} of one color"]
    if any(_ONLY_A_COLOR.fullmatch(part.strip()) for part in parts):
        raise InputError(f"Say which cards are of one colour in {context}, as in 'color run 4'.")
    groups = [group for part in parts for group in _read_groups(part, context)]
    if not groups:
        raise InputError("The phase is empty. Write it like 'set 3 + run 4'.")
    if len(groups) > MAX_PHASE_GROUPS:
        raise InputError(f"There are more than {MAX_PHASE_GROUPS} groups in {context}.")
    phase = Goal(tuple(groups))
    if phase.size > MAX_DEALT:
        raise InputError(f"There are {phase.size} cards in {context}, and a hand holds ten.")
    return phase


def _without_label(plain: str, context: str) -> str:
    if not (label := _LABEL.match(plain)):
        return plain
    number, rest = int(re.sub("[^0-9]", "", label[0])), plain[label.end() :].strip()
    is_dash = re.fullmatch("[0-9]+ +- ", label[0])
    if number != 1 and (_UNCOUNTED.match(rest) or (is_dash and _COUNTABLE.match(rest))):
        raise InputError(
            f"It is ambiguous whether the {number} in {context} numbers the phase or counts its "
            f"groups. Write it like '{number} sets of 3', or like 'Phase {number}: 1 set of 3'."
        )
    return rest


def _read_groups(part: str, context: str) -> list[Group]:
    part = re.sub(r"(?<=\w)-(?=[a-z])", " ", part)
    # "A run of 4 cards" and "a 4 card run" are one thing.
    part = re.sub(r"\b(\w+) (?:card|tile) ((?:color )?(?:run|set|straight)s?)\b", r"\2 \1", part)
    part = re.sub(r"\b(\w+) (?:cards|tiles) in an? (run|set|straight|sequence)\b", r"\2 \1", part)
    part = re.sub(r"\b(?:of|with) (?:one|1|the same|a single) number\b", "of a kind", part)
    part = re.sub(r"\btriples?\b", "set 3", re.sub(r"^(.*\w) x ?([0-9]+) ?$", r"\2 x \1", part))
    spoken = " ".join(words_of(part, _VOCABULARY, context)).replace("odd or even", "even or odd")
    spoken, in_one_color = _ONE_COLOR.subn("", spoken)
    found = next((match.groupdict() for form in _FORMS if (match := form.fullmatch(spoken))), {})
    pattern = found.get("pattern") or ""
    one_color = bool(in_one_color or found.get("color"))
    if not (pattern or (found and one_color)):
        sized = re.search(r"[a-z] [0-9]", spoken) or not re.search(f"{_PATTERN}|color", spoken)
        cause = "Cannot read" if sized else "No size is given for"
        raise InputError(f"{cause} {quoted(part.strip())} in {context}. Write it like 'set 3'.")
    size = 2 if pattern == "pair" else int(found["size"])
    count = 1 if found["count"] in (None, "a") else int(found["count"])
    pattern = "set" if pattern in ("kind", "pair") else pattern
    if not size or not count:
        raise InputError(f"There is an empty group in {context}. A group has one card or more.")
    if pattern == "run" and size > 12:
        raise InputError(f"The run in {context} is longer than the numbers 1-12.")
    if pattern == "set" and one_color:
        raise InputError(f"Colour does not matter in a set: leave it out of {context}.")
    return [Group(pattern, size, one_color)] * min(count, MAX_PHASE_GROUPS + 1)
