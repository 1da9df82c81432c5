"""A group on the table, as far as the events tell, and the cards it takes."""

import itertools

from .cards import WILD, is_natural, number_of
from .conventions import NONE
from .meanings import differ, hits, meanings


class LaidGroup:
    def __init__(self, log, group, faces, placed):
        """`placed` holds a (card, value) pair for each card laid."""
        self.log = log
        self.placed = list(placed)
        # The colour and parity of wilds are not recorded, so all that remain possible are kept.
        self.meanings = [meaning for meaning in meanings(group, faces) if _makes(placed, meaning)]
        if not self.meanings:
            log.fail(f"{placed} do not make {group}")

    def add(self, card, value):
        self.meanings = [
            hit.after
            for meaning in self.meanings
            for hit in hits(meaning)
            if (hit.card, hit.value) == (card, value)
        ]
        if not self.meanings:
            self.log.fail(f"{card} as {value} does not fit the group {self.placed}")
        self.placed.append((card, value))

    def may_take(self, card):
        return any(_takes(meaning, card) for meaning in self.meanings)

    def surely_takes(self, card):
        """Differs from `may_take` only while the group is all wilds."""
        return all(_takes(meaning, card) for meaning in self.meanings)


def keep_apart(log, groups):
    """Leaves the groups of one phase only the meanings in which they differ as they must."""
    ways = list(filter(differ, itertools.product(*(group.meanings for group in groups))))
    log.require(ways, "groups share a colour or number that must differ")
    for index, group in enumerate(groups):
        group.meanings = sorted({way[index] for way in ways})


def _makes(placed, meaning):
    group = meaning.group
    if sorted(value for _, value in placed) != list(meaning.numbers or [NONE] * group.size):
        return False
    if group.very_card:
        return all(card == group.very_card for card, _ in placed)
    naturals = [(card, value) for card, value in placed if is_natural(card)]
    return (
        all(is_natural(card) or (card == WILD and not group.natural) for card, _ in placed)
        and all(value in (NONE, number_of(card)) for card, value in naturals)
        and meaning.holds([card for card, _ in naturals])
    )


def _takes(meaning, card):
    return any(hit.card == card for hit in hits(meaning))
