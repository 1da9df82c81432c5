"""Follows a game of `phase10`, `phase10-masters` or `tiles-classic` from round to round."""

from .cards import SKIP, WILD, number_of
from .conventions import FIRST_PHASE, MAX_ROUNDS, NONE
from .phase_round import Goal, PhaseRound
from .progress import Progress
from .save_piles import SavePiles


class ClassicGame:
    def __init__(self, log, rules, game, greedy_seats):
        self.log = log
        self.rules = rules
        self.game = game
        self.greedy_seats = greedy_seats
        self.phases = dict(enumerate(rules["phases"], FIRST_PHASE))
        self.declaring = rules["play"].get("declare_phase")
        self.saved = SavePiles(log, rules)

    def follow(self):
        if self.rules["game"]["rounds"]:
            self._follow_fixed_rounds()
        else:
            self._follow_race()

    def _follow_fixed_rounds(self):
        self.game.standing = lambda seat: -self.game.scores[seat]
        for round in range(self.rules["game"]["rounds"]):
            phase = FIRST_PHASE + round % len(self.phases)
            self._follow_round({seat: [phase] for seat in self.game.seats})
            if self._at_score_limit():
                break
        self.game.winners = self.game.seats_scoring(min, self.game.seats)

    def _follow_race(self):
        any_order = self.rules["play"]["any_order"] or self.declaring
        first_phases = self.rules.get("handicap", {}).get("phases") or [1] * len(self.game.seats)
        progress = Progress(self.rules["catch_up"], self.phases, first_phases)
        self.game.standing = lambda seat: (-len(progress.to_make[seat]), -self.game.scores[seat])
        while len(self.game.rounds) < MAX_ROUNDS:
            choices = {
                seat: left if any_order else left[:1] for seat, left in progress.to_make.items()
            }
            for tally in self._follow_round(choices, owed_a_wild=progress.owed_a_wild()):
                if tally.laid:
                    progress.move_on(tally.seat, tally.phase)
                elif not any_order:
                    progress.count_failure(tally.seat)
                elif not self.declaring:
                    tally.phase = NONE
            best = self.game.seats_scoring(min, progress.leaders())
            limit = self.rules["game"].get("round_limit", 0)
            if self._at_score_limit() or len(self.game.rounds) == limit:
                self.game.winners = best
                return
            if progress.somebody_has_finished():
                self._follow_tiebreak(best)
                return

    def _at_score_limit(self):
        return 0 < self.rules["game"]["score_limit"] <= max(self.game.scores)

    def _follow_tiebreak(self, leaders):
        while len(leaders) > 1:
            if len(self.game.rounds) == MAX_ROUNDS:
                return
            choices = {seat: [max(self.phases)] for seat in leaders}
            tally = self._follow_round(choices, tiebreak=True)
            if not tally.stalled:
                leaders = [tally.out_seat]
        self.game.winners = leaders

    def _follow_round(self, choices, tiebreak=False, owed_a_wild=()):
        """`choices` maps each seat that is dealt in to the numbers of the phases it may lay."""
        self.log.begin_round()
        seats = list(choices)
        due = self.log.round % len(self.game.seats)
        starter = next((seat for seat in seats if seat >= due), seats[0])
        tally = self.game.new_round(starter, seats)
        goals = {seat: {n: Goal(self.phases[n]) for n in choices[seat]} for seat in seats}
        round = PhaseRound(self.log, self.rules, tally, goals, self.greedy_seats, saved=self.saved)
        round.follow(starter, owed_a_wild, declaring=self.declaring and not tiebreak)
        self.log.end_round()
        for seat in seats:
            tally[seat].tiebreak, tally[seat].cards_left = tiebreak, len(round.hands[seat])
            if not tally[seat].laid:
                tally[seat].phase = min(round.goals[seat])
            if not tiebreak:
                tally[seat].points = sum(map(self._penalty, round.hands[seat]))
        self.game.add_points(tally)
        return tally

    def _penalty(self, card):
        points = self.rules["points"]
        if card == WILD:
            return points["wild"]
        if card == SKIP:
            return points["skip"]
        return points["low"] if number_of(card) <= 9 else points["high"]
