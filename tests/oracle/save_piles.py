"""The players' own piles of saved cards, which last from round to round."""

from collections import defaultdict

from .event_log import ANY

MOST_SAVED = 5


class SavePiles:
    def __init__(self, log, rules):
        self.log = log
        self.in_use = rules["play"].get("save_pile")
        self.piles = defaultdict(list)
        self.last_saved = {}  # seat -> the round in which it did

    def cards(self):
        return [card for pile in self.piles.values() for card in pile]

    def follow_save(self, seat):
        card = self.log.read("save", seat=seat, card=ANY)["card"]
        self.log.require(self.in_use, "the rules have no save pile")
        self.log.require(self.last_saved.get(seat) != self.log.round, "one save a round")
        self.log.require(len(self.piles[seat]) < MOST_SAVED, "the save pile is full")
        self.last_saved[seat] = self.log.round
        self.piles[seat].append(card)
        return card

    def follow_retrieve(self, seat):
        card = self.log.read("retrieve", seat=seat, card=ANY)["card"]
        self.log.remove(card, self.piles[seat], "on the seat's save pile")
        return card
