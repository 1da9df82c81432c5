"""The hidden and face-up cards of a round: two piles, or a boneyard."""

from .cards import SKIP, WILD, phase_deck, without
from .event_log import ANY


class Piles:
    def __init__(self, log, rules, saved):
        self.log = log
        self.boneyard = rules["play"]["boneyard"]
        self.barred = {SKIP} if rules["play"]["take_wilds"] else {SKIP, WILD}
        self.hidden = without(phase_deck(rules["deck"]), *saved)
        self.face_up = []  # the top card is the last

    def takeable(self):
        return set(self.face_up if self.boneyard else self.face_up[-1:]) - self.barred

    def can_draw(self):
        return bool(self.hidden) or not self.boneyard

    def are_used_up(self):
        if self.hidden:
            return False
        return not self.takeable() if self.boneyard else len(self.face_up) <= 1

    def put(self, card):
        if not (self.boneyard and card == SKIP):
            self.face_up.append(card)

    def follow_flip(self):
        card = self.log.read("flip", card=ANY)["card"]
        self.log.remove(card, self.hidden, "hidden")
        self.put(card)
        return card

    def follow_draw(self, seat):
        if not self.hidden and not self.boneyard:
            self.log.read("reshuffle")
            self.hidden, self.face_up = self.face_up[:-1], self.face_up[-1:]
        card = self.log.read("draw", seat=seat, card=ANY)["card"]
        self.log.remove(card, self.hidden, "hidden")
        return card

    def follow_take(self, seat):
        card = self.log.read("take", seat=seat, card=ANY)["card"]
        if card not in self.takeable():
            self.log.fail(f"{card!r} cannot be taken, only {sorted(self.takeable())}")
        if self.boneyard:
            self.face_up.remove(card)
        else:
            self.face_up.pop()
        return card
