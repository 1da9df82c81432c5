"""What a group can stand for once it is laid, which cards then fill it, and which it takes."""

from functools import cache
from typing import NamedTuple

from .cards import COLOR_NAMES, WILD, Faces, color_of, number_of, parity_of
from .conventions import NONE
from .phases import Group


class Meaning(NamedTuple):
    """Whatever the kind of group leaves open is empty."""

    group: Group
    faces: Faces
    color: str
    parity: str
    numbers: tuple  # of a set or run, one for each place, lowest first

    def claims(self):
        """The colour and the number that the group keeps to itself, if it must."""
        color = [self.color] if self.group.own_color and self.color else []
        number = self.numbers[:1] if self.group.own_number and self.group.pattern == "set" else []
        return frozenset([*color, *number])

    def holds(self, naturals):
        """Whether each of these naturals has a place of its own as the group is laid."""
        if len(naturals) > self.group.size or not admitted(self).issuperset(naturals):
            return False
        if self.group.coloring == "rainbow" and len(set(map(color_of, naturals))) < len(naturals):
            return False
        numbers = [number_of(card) for card in naturals] if self.numbers else []
        return all(numbers.count(number) <= self.numbers.count(number) for number in numbers)

    def subsets_held(self, naturals):
        """Every choice among the naturals that the group holds, full or not, as a bit mask."""
        # Cards that cannot share a group cannot with one more either, so only fits are extended.
        fits = [(0, ())]
        for index, card in enumerate(naturals):
            if self.holds([card]):
                fits += [
                    (mask | 1 << index, (*cards, card))
                    for mask, cards in fits
                    if self.holds((*cards, card))
                ]
        return [mask for mask, _ in fits]


class Hit(NamedTuple):
    card: str
    value: int  # as the events record it
    after: Meaning


@cache
def meanings(group, faces):
    if group.coloring == "color":
        colors = list(faces.colors)
    elif group.coloring in COLOR_NAMES.values():
        colors = [color for color in faces.colors if COLOR_NAMES[color] == group.coloring]
    else:
        colors = [""]
    candidates = [
        Meaning(group, faces, color, parity, numbers)
        for color in colors
        for parity in group.parity.split(" or ")
        for numbers in _numberings(group, faces)
    ]
    found = tuple(filter(_can_be_filled, candidates))
    if not found:
        raise ValueError(f"a deck of {faces} cannot make {group}")
    return found


def differ(laid):
    """Whether the meanings of one phase's groups share no colour or number that they may not."""
    claims = [claim for meaning in laid for claim in meaning.claims()]
    return len(claims) == len(set(claims))


@cache
def admitted(meaning):
    """The naturals of the group's colour and parity, within its bounds."""
    group = meaning.group
    return frozenset(
        card
        for card in meaning.faces.naturals()
        if not group.very_card
        and meaning.color in ("", color_of(card))
        and meaning.parity in ("", parity_of(card))
        and group.low <= number_of(card) <= group.high
    )


@cache
def hits(meaning):
    group, numbers = meaning.group, meaning.numbers
    if group.very_card or (group.coloring == "rainbow" and not numbers):
        return ()
    if not numbers:
        return tuple(Hit(card, NONE, meaning) for card in [*admitted(meaning), WILD])
    if group.pattern == "run":
        below, above = numbers[0] - _step(group), numbers[-1] + _step(group)
        after = {
            below: meaning._replace(numbers=(below, *numbers)),
            above: meaning._replace(numbers=(*numbers, above)),
        }
    else:
        after = dict.fromkeys(numbers, meaning)
    found = {
        Hit(card, number_of(card), after[number_of(card)])
        for card in admitted(meaning)
        if number_of(card) in after
    }
    if group.pattern == "pairs":
        return (*found, Hit(WILD, NONE, meaning))
    return (*found, *{hit._replace(card=WILD) for hit in found})


def _numberings(group, faces):
    if group.pattern == "set":
        return [(number,) * group.size for number in faces.numbers]
    if group.pattern == "run":
        return [tuple(low + _step(group) * n for n in range(group.size)) for low in faces.numbers]
    if group.pattern == "pairs":
        return [tuple(low + n // 2 for n in range(group.size)) for low in faces.numbers]
    return [()]


def _step(run):
    return 2 if run.parity else 1


def _can_be_filled(meaning):
    group = meaning.group
    if group.very_card:
        return True
    if group.coloring == "rainbow" and group.size > len(meaning.faces.colors):
        return False
    numbers = set(map(number_of, admitted(meaning)))
    return bool(numbers) and numbers.issuperset(meaning.numbers)
