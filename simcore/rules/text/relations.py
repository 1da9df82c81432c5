"""What a phase says of its groups together: that they differ, or what cannot be played."""

import re
from dataclasses import replace

from simcore.errors import InputError
from simcore.rules.goals import Group

_TRAIT = "(?:color|suit|number|value|rank|kind)"
_ONE_MORE = re.compile(rf"\banother\b(?! {_TRAIT}\b(?! (?:run|set|group|straight|pair|[0-9])))")
_LIMIT = re.compile(r"\b(?:only|exactly) \w+ (?:wild|joker|skip)")
_ALTERNATIVES = re.compile(r"\beither\b.*/(?! ?(?:even|odd))|(?:even|odd)s? ?/ ?\w+ (?:even|odd)")
_SHARED = re.compile(rf"\b(?:both|all) (?:\w+ ){{0,3}}?(?:same|one|1) (?:{_TRAIT}|parity)\b")


def refuse_unplayable(plain: str, context: str) -> None:
    """These words are fillers elsewhere, and here they would change the phase."""
    if _LIMIT.search(plain):
        raise InputError(
            f"No limit on wilds or skips can be played, as {context} asks. Write 'natural run 7' "
            "for none, or 'run 7 + wild 1' for one beside the run."
        )
    if _ALTERNATIVES.search(plain):
        raise InputError(
            f"The / in {context} is ambiguous. Write + for both groups; the only choice that a "
            "phase can offer is 'even or odd 8'."
        )


def with_others_named(part: str, earlier: list[Group], before: str) -> str:
    """With "another color" and "another number" spelled so, and no other "another" left."""
    has_colors = any(group.has_one_color for group in earlier)
    trait = "color" if has_colors and "number" not in before else "number"
    part = re.sub(r"\b(?:another|the other) *$", f"another {trait}", part)
    if re.search(r"\b(each|all)\b", part):  # which speaks of the cards within a group
        part = re.sub(r"\ba different (number|value|rank)\b", r"different \1s", part)
    elif has_colors:
        part = re.sub(r"\ba (?:different|second|third) (?=(?:color|suit)\b)", "another ", part)
    return _ONE_MORE.sub("a", part)


def joined(
    earlier: list[Group], group: Group, count: int, part: str, before: str, context: str
) -> list[Group]:
    """The groups so far and so many more, with all that must differ marked."""
    points_back = "same color" in part and "same" not in before and "each" not in part
    if (count > 1 and _SHARED.search(part) and "each" not in part) or (
        points_back and any(other.has_one_color for other in earlier)
    ):
        raise InputError(
            f"Groups cannot be made to share a colour or number, which {context} may ask. If each "
            "has its own, write it like 'color run 4 + color run 4'."
        )
    if group.own_color:
        peers = [at for at, other in enumerate(earlier) if other.has_one_color]
        earlier = _set_apart(earlier, peers, "color", count, "another" in part, context)
    if group.own_number:
        peers = [at for at, other in enumerate(earlier) if other.pattern == "set"]
        earlier = _set_apart(earlier, peers, "number", count, "another" in part, context)
    return earlier + [group] * count


def _set_apart(
    earlier: list[Group], peers: list[int], trait: str, count: int, is_another: bool, context: str
) -> list[Group]:
    """Several groups differ among themselves, and one from all its like before it."""
    mark: dict = {f"own_{trait}": True}
    are_apart = all(getattr(earlier[at], f"own_{trait}") for at in peers)
    is_clear = not (peers or is_another) if count > 1 else len(peers) == 1 or (peers and are_apart)
    if not is_clear:
        one = "color" if trait == "color" else "set"
        raise InputError(
            f"Say which groups differ in {trait} in {context}. Put them first, like "
            f"'{one} 3 + {one} 2 of another {trait}'."
        )
    return [replace(group, **mark) if at in peers else group for at, group in enumerate(earlier)]
