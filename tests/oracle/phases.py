"""What the text of a phase means."""

from functools import cache
from typing import NamedTuple

from .cards import COLORS, NATURALS, color_of, number_of

# Each kind of group: (all of one colour?, what its numbers have in common).
KINDS = {
    "set": (False, "set"),
    "run": (False, "run"),
    "color": (True, "any"),
    "color run": (True, "run"),
    "even": (False, "even"),
    "odd": (False, "odd"),
    "even or odd": (False, "even or odd"),
    "color even": (True, "even"),
    "color odd": (True, "odd"),
    "color even or odd": (True, "even or odd"),
}
REMAINDERS = {"even": [{0}], "odd": [{1}], "even or odd": [{0}, {1}]}


class Group(NamedTuple):
    one_color: bool
    pattern: str
    size: int


@cache
def parse_phase(text):
    parts = [part.rsplit(" ", 1) for part in text.split(" + ")]
    return tuple(Group(*KINDS[kind], int(size)) for kind, size in parts)


@cache
def families(group):
    """Every choice of colour and parity that the group allows, as the naturals it admits."""
    return tuple(
        frozenset(
            card
            for card in NATURALS
            if color_of(card) in colors and number_of(card) % 2 in remainders
        )
        for colors in (list(COLORS) if group.one_color else [COLORS])
        for remainders in REMAINDERS.get(group.pattern, [{0, 1}])
    )


def can_share(group, naturals):
    """Whether these naturals, one or more, could all be in the group once it is filled up."""
    if len(naturals) > group.size:
        return False
    if not any(family.issuperset(naturals) for family in families(group)):
        return False
    numbers = {number_of(card) for card in naturals}
    if group.pattern == "set":
        return len(numbers) == 1
    if group.pattern == "run":
        return len(numbers) == len(naturals) and max(numbers) - min(numbers) < group.size
    return True
