"""What the words for one group say about it. phase.lark has the grammar."""

import contextlib
import functools
import itertools
import re
from importlib import resources
from typing import Any

import lark

from simcore.cards import COLORS, HIGHEST_NUMBER
from simcore.errors import InputError, quoted, suggestion
from simcore.limits import MAX_GROUP_WORDS
from simcore.rules.goals import ONE_COLOR, RAINBOW, SPECIALS, Group
from simcore.rules.text.words import NUMBER_WORDS

# Some of the fields of a `Group`; its `count`; and `differs`, where colours are said to.
Description = dict[str, Any]

_FILLERS = re.compile(
    r"\b(the|all|both|are|be|must|only|either|each|exactly|an?"
    r"|any(?! (color|suit|number|value|order)s?\b))\b"
)
_KNOWN = "set run color even odd pair kind rainbow natural wild skip consecutive".split()
_SIZES = {"pai": 2, "tri": 3, "qua": 4}
_BETWEEN_GROUPS = (["count", "IDENTICAL", "SET"], ["count", "IN_A_ROW", "RUN"])
_MEANINGS: dict[str, Description] = {
    "SET": {"pattern": "set"},
    "SAME_NUMBER": {"pattern": "set"},
    "RUN": {"pattern": "run"},
    "IN_A_ROW": {"pattern": "run"},
    "WILD": {"pattern": "wild"},
    "SKIP": {"pattern": "skip"},
    "IDENTICAL": {"pattern": "set", "color": ONE_COLOR},
    "COLOR": {"color": ONE_COLOR},
    "ONE_COLOR": {"color": ONE_COLOR},
    "RAINBOW": {"color": RAINBOW},
    "EACH_COLOR": {"color": RAINBOW, "size": len(COLORS)},
    "NATURAL": {"natural": True},
    "OTHER_COLOR": {"color": ONE_COLOR, "own_color": True},
    "OTHER_NUMBER": {"pattern": "set", "own_number": True},
}


class Contradiction(Exception):
    """Two words say different things about one group."""


@functools.cache
def _parser() -> lark.Lark:
    grammar = resources.files(__package__).joinpath("phase.lark").read_text("utf-8")
    return lark.Lark(grammar, lexer="basic", ambiguity="explicit", maybe_placeholders=False)


def _spelled(part: str) -> str:
    """The one spelling that the grammar reads."""
    part = re.sub(r"(?<=[0-9]) ?(-|\.\.) ?(?=[0-9])", " to ", part)
    part = re.sub(r"(?<=\w)-(?=[a-z])|(?<=[a-z])-(?=[0-9])", " ", part.replace("n't", " not"))
    words = re.findall(
        r"[0-9]+s\b|-?[0-9]+|[^\W\d_]+|\S", part.replace("'s", "s").replace("/", " or ")
    )
    plurals = {
        "sixes" if word == "six" else f"{word}s": f"{n}s" for word, n in NUMBER_WORDS.items()
    }
    if re.search(rf"\b({'|'.join(COLORS)}) ones", part):  # "5 red ones" need not be 1s
        del plurals["ones"]
    text = " ".join(NUMBER_WORDS.get(word) or plurals.get(word, word) for word in words)
    text = re.sub(r"\b([0-9]+) (even|odd)s? or \1 (?=even|odd)", r"\1 \2 or ", text)
    text = re.sub(
        r"^an? (?!(different (?!set|book|pair|tripl)\w+|same|single|long|(even|odd) number of)\b)",
        "1 ",
        re.sub(r"\bof a color", "1 color", text),
    )
    text = re.sub(r"\bin an? (?=run|set|straight)", "cards ", text).replace(
        "each color", "every color"
    )
    return " ".join(_FILLERS.sub("", text).split())


@functools.lru_cache(maxsize=4096)
def describe(part: str, context: str) -> Description:
    if usual := re.fullmatch(" *(set|run|color) ([0-9]+) *", part):  # spares most starts the parser
        return _MEANINGS[usual[1].upper()] | {"size": int(usual[2])}
    text = _spelled(part)
    if alone := re.fullmatch(r"x ([0-9]+)|([0-9]+) (?:x|times)|twice", text):
        return {"count": int(alone[1] or alone[2] or 2)}
    text = re.sub(r" twice$", " x 2", text)
    if text.count(" ") >= MAX_GROUP_WORDS:
        raise InputError(
            f"A group of {context} has over {MAX_GROUP_WORDS} words. Write it like 'set 3'."
        )
    try:
        readings = _readings(_parser().parse(text)) if text else [[]]
    except lark.UnexpectedCharacters as error:
        word = text[error.pos_in_stream :].split()[0].replace("every", "each")
        raise InputError(
            f"Unknown word {quoted(word)} in {context}. {suggestion(word, _KNOWN)}"
        ) from None
    except lark.UnexpectedInput:
        readings = []
    found = []
    for reading in itertools.filterfalse(_is_guesswork, readings):
        with contextlib.suppress(Contradiction):
            found.append(_meaning(reading))
    sized = [meaning for meaning in found if "size" in meaning] or found
    if not sized:
        is_unsized = re.fullmatch(r"([0-9]+ )?[a-z ]+ of", text)
        cause = "No size is given for" if is_unsized else "Cannot read"
        raise InputError(f"{cause} {quoted(part.strip())} in {context}. Write it like 'set 3'.")
    if any({"count": 1} | meaning != {"count": 1} | sized[0] for meaning in sized):
        raise InputError(
            f"{quoted(part.strip())} in {context} is ambiguous. Write it like 'set 3'."
        )
    return sized[0]


Reading = list[tuple[str, str]]  # each word, after its role


def _readings(node: Any) -> list[Reading]:
    if isinstance(node, lark.Token):
        return [[(node.type, str(node))]]
    if node.data == "_ambig":
        return [reading for child in node.children for reading in _readings(child)]
    if node.data != "start":
        return [[(str(node.data), str(node.children[0]))]]
    found: list[Reading] = [[]]
    for child in node.children:
        found = [before + reading for before in found for reading in _readings(child)]
    return found


def _is_guesswork(reading: Reading) -> bool:
    """Whether a reading that the grammar allows takes a number for what it may well not be."""
    roles, words = [role for role, _ in reading], dict(reading)
    has_noun = "SET" in words or "RUN" in words
    before_size = roles[: roles.index("size")] if "size" in words else []
    doubts = {
        "2 consecutive": "count" in words and not (has_noun or "size" in words or "NAMED" in words),
        "2 red cards 3": {"count", "CARDS"} <= set(before_size)
        and not (has_noun or "PARITY" in words),
        "2 red 5": roles == ["count", "COLOR_NAME", "size"],
        "2 sets of 3 x 2": "count" in words and "times" in words,
        "3 triples": "size" in words and not words.get("NAMED", "pair").startswith("pair"),
        "a flush": words.get("size") == "1" and roles in (["size", "COLOR"], ["size", "RAINBOW"]),
        "3 colors": roles == ["size", "COLOR"] and words["COLOR"].endswith("s"),
        "2 identical sets": roles[:3] in _BETWEEN_GROUPS and words["count"] != "1",
    }
    return any(doubts.values())


def _meaning(reading: Reading) -> Description:
    roles, meaning = [role for role, _ in reading], Description()
    for role, word in reading:
        is_of_pairs = role == "NAMED" and word.startswith("pair") and "size" in roles
        meaning = merged(meaning, {"pairs": True} if is_of_pairs else _said_by(role, word))
    if meaning.get("pairs") and meaning.get("pattern") != "run":
        raise Contradiction
    if "NAMED" in roles and not meaning.get("pairs") and meaning.get("pattern") not in SPECIALS:
        meaning = merged(meaning, {"pattern": "set"})
    if meaning.get("pairs"):
        meaning["size"] *= 2
    return meaning


def _said_by(role: str, word: str) -> Description:
    if role in ("count", "times", "size"):
        return {role.replace("times", "count"): int(word)}
    if role == "NAMED":
        return {"size": _SIZES[word[:3]]}
    if role == "NUMBER":
        return {"pattern": "set", "bounds": (int(re.sub("[^0-9]", "", word)),) * 2}
    if role == "COLOR_NAME":
        return {"color": word.removesuffix("s")}
    if role == "RAINBOW" and word.startswith("di"):
        return {"differs": True}
    if role == "OTHER_NUMBER" and word.endswith("s"):  # "4 cards of different numbers" is no set
        return {"own_number": True}
    if role == "FREE" and word.startswith(("wild", "joker")):
        return {"natural": False}
    if role == "PARITY":
        named = [parity for parity in ("even", "odd") if parity in word]
        return {"parity": " or ".join(named or ["even", "odd"])}
    return {"bounds": _bounds_in(word)} if role == "BOUNDS" else _MEANINGS.get(role, {})


def _bounds_in(words: str) -> tuple[int, int]:
    first, *second = map(int, re.findall("[0-9]+", words))
    if second:
        return first, second[0]
    is_denied = words.startswith("no ")
    is_ceiling = bool(re.search("under|below|less|lower|up to", words)) != is_denied
    gap = not (is_denied or " or " in words or "up to" in words)
    return (1, first - gap) if is_ceiling else (first + gap, HIGHEST_NUMBER)


def merged(one: Description, other: Description) -> Description:
    """Both together. "Red" says more than "of one colour", and does not contradict it."""
    both = one | other
    for key in one.keys() & other.keys():
        said = {one[key], other[key]}
        if key == "color" and len(said) == 2 and ONE_COLOR in said and RAINBOW not in said:
            (both[key],) = said - {ONE_COLOR}
        elif len(said) > 1:
            raise Contradiction
    return both


def groups_of(description: Description, part: str, context: str) -> tuple[Group, int]:
    """A group that makes sense, and how many of it."""
    said: Description = {"pattern": "range" if "bounds" in description else ""} | description
    if said["pattern"] in SPECIALS and not re.search("(wild|skip|joker|card)s", part):
        said.setdefault("size", 1)
    count, place = said.pop("count", 1), f"{quoted(part.strip())} in {context}"
    if "size" not in said:
        raise InputError(f"No size is given for {place}. Write it like 'set 3'.")
    if said.pop("differs", False):
        said |= _with_different_colors(said, count > 1 and "each" not in part, place)
    group = Group(**said)
    if not group.size or not count:
        raise InputError(f"There is an empty group in {context}. A group has one card or more.")
    if fault := _fault_of(group):
        raise InputError(f"Cannot read {place}: {fault}.")
    return group, count


def _with_different_colors(said: Description, is_of_several: bool, place: str) -> Description:
    """Groups of one colour differ from each other, and else the cards within a group do."""
    if said.get("color", RAINBOW) != RAINBOW:
        return {"own_color": True}
    if is_of_several and "color" not in said and said["pattern"] != "set":
        raise InputError(
            f"It is ambiguous what differs in colour in {place}. Write it like '2 rainbow runs of "
            "3' for the cards, or like '2 color runs of 3 in different colors' for the groups."
        )
    return {"color": RAINBOW}


def _fault_of(group: Group) -> str:
    low, high = group.bounds or (1, HIGHEST_NUMBER)
    span = (group.size // (1 + group.pairs) - 1) * (1 + bool(group.parity)) + 1
    is_plain = group == Group(group.pattern, group.size)
    faults = {
        "it does not say what the cards share. Write it like 'set 3'": not (
            group.pattern or group.color or group.parity
        ),
        "only sets can differ in their number": group.own_number and group.pattern != "set",
        "the run is longer than the numbers 1-12": group.pattern == "run" and span > HIGHEST_NUMBER,
        "the numbers run upward from 1 to 12": not 1 <= low <= high <= HIGHEST_NUMBER,
        "there are four colours": group.color == RAINBOW and group.size > len(COLORS),
        "a run of pairs cannot be a rainbow": group.color == RAINBOW and group.pairs,
        "wilds and skips have no number or colour": group.pattern in SPECIALS and not is_plain,
        "a run cannot be given bounds": group.pattern == "run" and bool(group.bounds),
        "a set can be given one number, as in 'set 3 of 7s'": group.pattern == "set"
        and bool(group.bounds and (low < high or group.parity)),
        "a range needs two numbers. For one, write 'set 3 of 7s'": group.pattern == "range"
        and low == high,
    }
    return next((fault for fault, applies in faults.items() if applies), "")
