"""What a group can stand for once it is laid, and how its cards are then written."""

from functools import cache
from typing import NamedTuple

from .cards import COLORS, NATURALS, NUMBERS, WILD, color_of, number_of, without
from .phases import Group

COLOR_NAMES = {"R": "red", "B": "blue", "G": "green", "Y": "yellow"}
PARITIES = {"even": ["even"], "odd": ["odd"], "even or odd": ["even", "odd"]}


class Meaning(NamedTuple):
    """Whatever the kind of group leaves open is empty."""

    group: Group
    color: str
    parity: str
    numbers: tuple  # of a set or run, one for each card, lowest first

    def admits(self, natural):
        parity = "odd" if number_of(natural) % 2 else "even"
        return self.color in ("", color_of(natural)) and self.parity in ("", parity)

    def holds(self, naturals):
        """Whether each of these naturals has a place of its own in the group."""
        if len(naturals) > self.group.size or not all(map(self.admits, naturals)):
            return False
        numbers = [number_of(card) for card in naturals] if self.numbers else []
        return all(numbers.count(number) <= self.numbers.count(number) for number in numbers)

    def wilds_beside(self, naturals):
        """The wilds, as written, that fill the group up."""
        if not self.numbers:
            return [self._wild()] * (self.group.size - len(naturals))
        return [self._wild(number) for number in without(self.numbers, *map(number_of, naturals))]

    def hits(self):
        """Maps each card that the group takes, as written, to what it then stands for."""
        admitted = list(filter(self.admits, NATURALS))
        if not self.numbers:
            return dict.fromkeys([*admitted, self._wild()], self)
        low, high = self.numbers[0], self.numbers[-1]
        wanted = [low] if self.group.pattern == "set" else [low - 1, high + 1]
        return {
            card: self._replace(numbers=tuple(sorted((*self.numbers, number))))
            for number in wanted
            if number in NUMBERS
            for card in [self._wild(number), *(c for c in admitted if number_of(c) == number)]
        }

    def _wild(self, number=None):
        if number:
            return f"{WILD}={self.color}{number}"
        return f"{WILD}=" + "-".join(filter(None, [COLOR_NAMES.get(self.color), self.parity]))


@cache
def meanings(group):
    if group.pattern == "set":
        numberings = [(number,) * group.size for number in NUMBERS]
    elif group.pattern == "run":
        runs = [tuple(range(low, low + group.size)) for low in NUMBERS]
        numberings = [run for run in runs if run[-1] in NUMBERS]
    else:
        numberings = [()]
    return tuple(
        Meaning(group, color, parity, numbers)
        for color in (COLORS if group.one_color else [""])
        for parity in PARITIES.get(group.pattern, [""])
        for numbers in numberings
    )


def bare(written):
    """The card without what it stands for."""
    return written.partition("=")[0]


def meaning_of(group, written):
    """What these cards, as written, stand for. They must make exactly the group."""
    naturals = [card for card in written if card in NATURALS]
    others = sorted(without(written, *naturals))
    for meaning in meanings(group):
        if meaning.holds(naturals) and sorted(meaning.wilds_beside(naturals)) == others:
            return meaning
    raise AssertionError(f"{written} do not make {group}")
