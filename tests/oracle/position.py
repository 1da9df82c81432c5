"""What the positions of all the games have in common."""

from collections import Counter

from .conventions import MAX_TURNS

ALL_OTHERS = "..."


def cards_at(table, key):
    return table.get(key, "").split()


class Position:
    def __init__(self, rules, position):
        self.rules = rules
        self.position = position
        self.choice = position["choice"]
        self.seat = position.get("seat", 0)
        self.seats = position["seats"]
        self.hands = [cards_at(seat, "hand") for seat in self.seats]
        self.hand = self.hands[self.seat]
        self.hidden = cards_at(position, "hidden")

    def check_cards(self, deck, elsewhere):
        """`elsewhere` holds the cards that are neither hidden nor in a hand."""
        found = Counter(self.hidden + elsewhere + [card for hand in self.hands for card in hand])
        rest_is_hidden = found.pop(ALL_OTHERS, 0)
        surplus, lost = found - Counter(deck), Counter(deck) - found
        assert not surplus, f"the deck has no such cards: {sorted(surplus.elements())}"
        assert rest_is_hidden or not lost, f"these cards are nowhere: {sorted(lost.elements())}"

    def check_turn(self):
        assert 0 <= self.position.get("turn", 0) <= MAX_TURNS, "the round has stalled"
