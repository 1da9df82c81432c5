"""Follows one round of Phase 10 or Phase 10 Tiles."""

from typing import NamedTuple

from . import floater
from .cards import SKIP, WILD, faces_of, is_natural
from .conventions import FIRST_GROUP, MAX_TURNS
from .deal import follow_deal
from .event_log import ANY
from .greedy_phase import GreedyPhaseCheck, NoCheck
from .laid_group import LaidGroup, keep_apart
from .phase_search import brute_missing, fewest_wilds
from .phases import parse_phase
from .piles import Piles
from .save_piles import SavePiles

FEWEST_HIDDEN = 10  # once the hands are dealt


class Goal(NamedTuple):
    phase: str
    points: int = 0  # scored on laying, in quickplay


class PhaseRound:
    def __init__(self, log, rules, tally, goals, greedy_seats, target=None, saved=None):
        """`goals[seat]` maps the numbers of the phases that the seat may lay to `Goal`s.

        A seat whose lay brings its score to `target` ends the round on the spot. `saved` holds the
        `SavePiles` that the earlier rounds left.
        """
        self.log = log
        self.play = rules["play"]
        self.every_group = self.play["natural_in_every_group"]
        self.floating = self.play.get("floating")
        self.hand_size = rules["deal"]["cards"]
        self.deck_size = {key: rules["deck"][key] for key in ("numbers", "colors")}
        self.tally = tally
        self.goals = goals
        self.greedy_seats = greedy_seats
        self.target = target
        self.seats = list(tally.seats)
        self.saved = saved or SavePiles(log, rules)
        self.piles = Piles(log, rules, self.saved.cards())
        self.hands = {}
        self.table = {}  # (seat, group number) -> LaidGroup
        self.skip_waiting = set()
        self.floaters = set()
        self.policy = {
            seat: GreedyPhaseCheck(self, seat) if seat in greedy_seats else NoCheck()
            for seat in self.seats
        }

    def follow(self, starter, owed_a_wild=(), declaring=False):
        self._follow_deal(starter, owed_a_wild)
        if declaring:
            for seat in [starter, *self._opponents(starter)]:
                self._follow_declare(seat)
        if self.greedy_seats:
            for seat, hand in self.hands.items():
                self.tally[seat].extra["missing_dealt"] = self.missing(seat, hand)
        seat = starter
        while not self._has_stalled():
            if seat in self.skip_waiting:
                self.log.read("skipped", seat=seat)
                self.skip_waiting.remove(seat)
                self.tally[seat].skips_suffered += 1
            else:
                self._follow_turn(seat)
                if self.has_reached_target(seat):
                    return
                if not self.hands[seat] and seat not in self.floaters:
                    self.log.read("out", seat=seat)
                    self.tally.count_out(seat)
                    return
            seat = self._opponents(seat)[0]
        self.log.read("stall")
        self.tally.count_stall()

    def has_reached_target(self, seat):
        tally = self.tally[seat]
        return self.target is not None and tally.score_before + tally.points >= self.target

    def missing(self, seat, hand):
        return min(self.missing_for(goal, hand) for goal in self.goals[seat].values())

    def missing_for(self, goal, hand):
        return brute_missing(hand, goal.phase, self.every_group, **self.deck_size)

    def fewest_wilds(self, goal, hand):
        return fewest_wilds(hand, goal.phase, self.every_group, **self.deck_size)

    def may_hit(self, seat):
        cards_to_keep = 0 if self.play["go_out_by_hit"] or self.floating else 1
        return self.tally[seat].laid and len(self.hands[seat]) > cards_to_keep

    def skippable(self, seat):
        """Nearest first. Never empty: a skip cannot be waiting on the seat that just had its go."""
        opponents = self._opponents(seat)
        if self.play["skip_next_only"]:
            opponents = opponents[:1]
        return [other for other in opponents if other not in self.skip_waiting]

    def _has_stalled(self):
        # Floaters pick up cards and throw none, so the piles can run dry.
        return self.tally.turns >= MAX_TURNS or (self.floating and self.piles.are_used_up())

    def _opponents(self, seat):
        index = self.seats.index(seat)
        return self.seats[index + 1 :] + self.seats[:index]

    def _groups_of(self, seat):
        return [group for (owner, _), group in self.table.items() if owner == seat]

    def _follow_deal(self, starter, owed_a_wild):
        hidden = self.piles.hidden
        self.hands = follow_deal(self.log, self.tally, hidden, self.hand_size)
        self.log.require(len(hidden) >= FEWEST_HIDDEN, "the deck is too small for so many players")
        # The `deal` rows show a hand after its exchange, so only the outcome can be checked.
        for seat in owed_a_wild:
            if WILD in hidden and WILD not in self.hands[seat]:
                self.log.fail(f"seat {seat} is far enough behind to be given a wild")
        if self.piles.follow_flip() == SKIP:
            self.skip_waiting.add(starter)

    def _follow_declare(self, seat):
        number = self.log.read("declare", seat=seat, value=ANY)["value"]
        if number not in self.goals[seat]:
            self.log.fail(f"phase {number} is declared, but only {list(self.goals[seat])} may be")
        self.policy[seat].check_declare(number)
        self.goals[seat] = {number: self.goals[seat][number]}

    def _follow_turn(self, seat):
        was_chosen = self.piles.can_draw() and self.log.next_action() == "take"
        self._follow_pick_up(seat)
        if self.log.next_action() == "phase":
            self._follow_lay(seat)
            if self.has_reached_target(seat):
                return
        while self.log.next_action() == "hit":
            self._follow_hit(seat)
        if not self.hands[seat]:
            if self.floating:
                self.log.read("float", seat=seat)
                self.floaters.add(seat)
        elif self.log.next_action() == "save":
            self._follow_save(seat)
        else:
            card = self._follow_discard(seat)
            if seat in self.floaters:
                floater.check_discard(self.log, self.table.values(), card, was_chosen)
                self.floaters.remove(seat)

    def _follow_pick_up(self, seat):
        takeable, can_draw = self.piles.takeable(), self.piles.can_draw()
        if self.log.next_action() == "take":
            card = taken = self.piles.follow_take(seat)
        elif self.log.next_action() == "retrieve":
            card, taken = self.saved.follow_retrieve(seat), None
            self.log.require(seat not in self.floaters, "a floater retrieves nothing")
        else:
            card, taken = self.piles.follow_draw(seat), None
        if seat in self.floaters:
            groups = self.table.values()
            takeable = floater.check_pick_up(self.log, groups, taken, takeable, can_draw)
        self.policy[seat].check_pick_up(taken, takeable, can_draw)
        self.hands[seat].append(card)
        self.tally.count_turn(seat, taken)

    def _follow_lay(self, seat):
        number = self.log.read("phase", seat=seat, value=ANY)["value"]
        self.log.require(not self.tally[seat].laid, "a phase is laid once a round")
        if number not in self.goals[seat]:
            self.log.fail(f"phase {number} is laid, but only {list(self.goals[seat])} may be")
        goal = self.goals[seat][number]
        groups = dict(enumerate(parse_phase(goal.phase), FIRST_GROUP))
        hand_before = list(self.hands[seat])
        placed = {index: [] for index in groups}
        for _ in range(sum(group.size for group in groups.values())):
            event = self.log.read("lay", seat=seat, card=ANY, group=ANY, value=ANY)
            self.log.require(event["group"] in groups, "the phase has no such group")
            self.log.remove(event["card"], self.hands[seat], "in the hand")
            placed[event["group"]].append((event["card"], event["value"]))
        faces = faces_of(**self.deck_size)
        for index, group in groups.items():
            self.table[seat, index] = LaidGroup(self.log, group, faces, placed[index])
        keep_apart(self.log, self._groups_of(seat))
        has_natural = [
            any(is_natural(card) for card, _ in placed[index])
            for index, group in groups.items()
            if not group.very_card
        ]
        self.log.require(any(has_natural), "a phase needs a natural")
        if self.every_group:
            self.log.require(all(has_natural), "every group needs a natural")
        self.policy[seat].check_lay(goal, hand_before)
        self.tally.count_lay(seat, number)
        self.tally[seat].points += goal.points

    def _follow_hit(self, seat):
        event = self.log.read("hit", seat=seat, card=ANY, target=ANY, group=ANY, value=ANY)
        self.log.require(self.tally[seat].laid, "only a player who has laid may hit")
        self.log.require(self.may_hit(seat), "no card is left that may be hit")
        group = self.table.get((event["target"], event["group"]))
        self.log.require(group is not None, "no such group is on the table")
        self.log.remove(event["card"], self.hands[seat], "in the hand")
        self.policy[seat].check_hit(event["card"])
        group.add(event["card"], event["value"])
        # A hit can show which colour a group of wilds was laid as.
        keep_apart(self.log, self._groups_of(event["target"]))

    def _follow_save(self, seat):
        self.log.remove(self.saved.follow_save(seat), self.hands[seat], "in the hand")
        if self.floating:
            self.log.require(self.hands[seat], "only a discard or a skip goes out")
        self.policy[seat].check_save()

    def _follow_discard(self, seat):
        hand_before = list(self.hands[seat])
        if self.log.next_action() == "skip":
            card, target = SKIP, self.log.read("skip", seat=seat, card=SKIP, target=ANY)["target"]
            if target not in self.skippable(seat):
                self.log.fail(f"seat {target} cannot be skipped, only {self.skippable(seat)}")
            self.policy[seat].check_skip_target(target)
            self.skip_waiting.add(target)
            self.tally[seat].skips_played += 1
        else:
            card = self.log.read("discard", seat=seat, card=ANY)["card"]
            self.log.require(card != SKIP, "a skip is played on an opponent, not discarded")
            self.tally.count_discard(seat, card)
        self.policy[seat].check_discard(card, hand_before)
        self.log.remove(card, self.hands[seat], "in the hand")
        self.piles.put(card)
        return card
