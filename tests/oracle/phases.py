"""What the text of a phase means."""

import re
from functools import cache
from typing import NamedTuple

from .cards import NUMBERS, SKIP, WILD

GROUP = re.compile(
    r"(?P<natural>natural )?"
    r"(?:(?P<coloring>color|rainbow|red|blue|green|yellow) )?"
    r"(?:(?P<parity>even or odd|even|odd) )?"
    r"(?:(?P<pattern>set|run|range|wild|skip) )?"
    r"(?P<size>\d+)"
    r"(?:(?P<pairs> of pairs)| of (?P<number>\d+)s| from (?P<low>\d+) to (?P<high>\d+))?"
    r"(?P<another_color> of another color)?"
    r"(?P<another_number> of another number)?"
)
VERY_CARDS = {"wild": WILD, "skip": SKIP}


class Group(NamedTuple):
    """Whatever the text does not say is empty."""

    natural: bool  # laid with no wild
    coloring: str  # "color", "rainbow", or the name of a colour
    parity: str
    pattern: str  # "set", "run", "pairs", "range", "wild" or "skip"
    size: int  # in cards
    low: int
    high: int
    own_color: bool = False  # if it is of one colour, no other group so marked has that colour
    own_number: bool = False  # likewise, if it is a set

    @property
    def very_card(self):
        """The card that alone fills a `wild N` or `skip N`, else None."""
        return VERY_CARDS.get(self.pattern)


@cache
def parse_phase(text):
    groups = [_parse_group(part) for part in text.split(" + ")]
    # "Of another" binds the group that says it and all before it.
    return tuple(
        group._replace(
            own_color=any(later.own_color for later in groups[index:]),
            own_number=any(later.own_number for later in groups[index:]),
        )
        for index, group in enumerate(groups)
    )


def places_for(card, groups):
    """How many wilds, or skips, the groups ask for by name."""
    return sum(group.size for group in groups if group.very_card == card)


def _parse_group(text):
    words = GROUP.fullmatch(text)
    if not words:
        raise ValueError(f"{text!r} is no group")
    return Group(
        natural=bool(words["natural"]),
        coloring=words["coloring"] or "",
        parity=words["parity"] or "",
        pattern="pairs" if words["pairs"] else words["pattern"] or "",
        size=int(words["size"]) * (2 if words["pairs"] else 1),
        low=int(words["number"] or words["low"] or NUMBERS[0]),
        high=int(words["number"] or words["high"] or NUMBERS[-1]),
        own_color=bool(words["another_color"]),
        own_number=bool(words["another_number"]),
    )
