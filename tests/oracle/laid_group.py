"""A group on the table, and the cards it takes."""

from .cards import NUMBERS, SKIP, WILD, number_of
from .conventions import NONE
from .phases import families


class LaidGroup:
    def __init__(self, log, group, placed):
        """`placed` holds a (card, value) pair for each card laid."""
        self.log = log
        self.pattern = group.pattern
        # The colour and parity of wilds are not recorded, so all that remain possible are kept.
        self.families = families(group)
        self.values = []
        if len(placed) != group.size:
            log.fail(f"a group of {group.size} is laid as {placed}")
        for card, value in sorted(placed, key=lambda pair: pair[1]):
            self.add(card, value)

    def add(self, card, value):
        if value not in self._values_for(card):
            self.log.fail(f"{card} as {value} does not fit the {self.pattern} group {self.values}")
        if card != WILD:
            self.families = [family for family in self.families if card in family]
            if not self.families:
                self.log.fail(f"{card} has the wrong colour or parity for its group")
        self.values.append(value)

    def may_take(self, card):
        return self._takes(card, any)

    def surely_takes(self, card):
        """Differs from `may_take` only while the group is all wilds."""
        return self._takes(card, all)

    def _takes(self, card, quantifier):
        admitted = card == WILD or quantifier(card in family for family in self.families)
        return admitted and bool(self._values_for(card))

    def _values_for(self, card):
        if card == SKIP:
            return []
        if self.pattern not in ("set", "run"):
            return [NONE]
        if not self.values:
            wanted = NUMBERS
        elif self.pattern == "set":
            wanted = self.values[:1]
        else:
            wanted = [min(self.values) - 1, max(self.values) + 1]
        return [n for n in wanted if n in NUMBERS and (card == WILD or n == number_of(card))]
