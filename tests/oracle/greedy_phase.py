"""Holds a seat's choices in a `PhaseRound` to the `greedy` policy, however it settles ties."""

from .cards import SKIP, WILD, is_natural, number_of, without

DRAW = None


class NoCheck:
    """For a seat that may make any legal choice."""

    def _accept(self, *_):
        pass

    check_pick_up = check_lay = check_hit = check_skip_target = check_discard = _accept
    check_declare = check_save = _accept


class GreedyPhaseCheck:
    def __init__(self, round, seat):
        self.round = round
        self.seat = seat
        self.log = round.log

    @property
    def hand(self):
        return self.round.hands[self.seat]

    @property
    def has_laid(self):
        return self.round.tally[self.seat].laid

    def check_declare(self, number):
        """Called while all its phases are still open."""
        goals = self.round.goals[self.seat]
        best = min(goals, key=lambda n: (self.round.missing_for(goals[n], self.hand), -n))
        self.log.require(number == best, f"greedy with {sorted(self.hand)} declares phase {best}")

    def check_save(self):
        self.log.fail("greedy never saves")

    def check_pick_up(self, taken, takeable, can_draw):
        """Called before the card joins the hand. `taken` is None for a draw."""
        allowed = self._pick_ups(takeable, can_draw)
        if taken not in allowed:
            names = sorted(card or "a hidden card" for card in allowed)
            self.log.fail(f"greedy with {sorted(self.hand)} picks up one of {names}")

    def check_lay(self, goal, hand_before):
        for other in self.round.goals[self.seat].values():
            if other.points > goal.points and self.round.missing_for(other, hand_before) == 0:
                self.log.fail(f"greedy lays the card worth most, and can lay {other}")
        used = hand_before.count(WILD) - self.hand.count(WILD)
        needed = self.round.fewest_wilds(goal, hand_before)
        if used != needed:
            self.log.fail(f"greedy lays {sorted(hand_before)} with {needed} wilds, not {used}")

    def check_hit(self, card):
        """Called before the card joins the group."""
        if card == WILD and (naturals := self._sure_hits(filter(is_natural, self.hand))):
            self.log.fail(f"greedy hits {naturals} before a wild")

    def check_skip_target(self, target):
        nearest = self.round.skippable(self.seat)[0]
        self.log.require(target == nearest, f"greedy skips the next it can, seat {nearest}")

    def check_discard(self, card, hand):
        if not self.has_laid and self._missing(hand) == 0:
            self.log.fail(f"greedy lays as soon as it can, and holds {sorted(hand)}")
        if self.round.may_hit(self.seat) and (hits := self._sure_hits(hand)):
            self.log.fail(f"greedy hits all it can, and can hit {hits}")
        allowed = self._discards(hand)
        if card not in allowed:
            self.log.fail(f"greedy with {sorted(hand)} parts with one of {sorted(allowed)}")

    def _pick_ups(self, takeable, can_draw):
        if WILD in takeable:
            return {WILD}
        missing = None if self.has_laid else self._missing(self.hand)
        allowed = set()
        for cards in _by_number(takeable):
            if self.has_laid:
                groups = self.round.table.values()
                allowed |= {card for card in cards if any(g.may_take(card) for g in groups)}
                # A card that only an all-wild group might take is allowed, but settles nothing.
                if self._sure_hits(cards):
                    return allowed
            elif useful := {card for card in cards if self._missing([*self.hand, card]) < missing}:
                return useful
        return allowed | ({DRAW} if can_draw else _by_number(takeable)[0])

    def _discards(self, hand):
        if SKIP in hand and (self._is_spare(SKIP, hand) or set(hand) == {SKIP}):
            return {SKIP}
        for cards in reversed(_by_number(hand)):
            if spare := {card for card in cards if self._is_spare(card, hand)}:
                return spare
        # A wild goes next, spare or not, for it is also the highest card.
        return {WILD} if WILD in hand else _by_number(hand)[-1]

    def _is_spare(self, card, hand):
        return self.has_laid or self._missing(without(hand, card)) == self._missing(hand)

    def _sure_hits(self, cards):
        groups = self.round.table.values()
        return [card for card in cards if any(group.surely_takes(card) for group in groups)]

    def _missing(self, hand):
        return self.round.missing(self.seat, hand)


def _by_number(cards):
    """The naturals in sets of one number each, lowest number first."""
    sets = {}
    for card in filter(is_natural, cards):
        sets.setdefault(number_of(card), set()).add(card)
    return [sets[number] for number in sorted(sets)]
