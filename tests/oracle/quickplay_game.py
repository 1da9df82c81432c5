"""Follows a game of `tiles-quickplay` from round to round, and its deck of phase cards."""

from .conventions import FIRST_PHASE_CARD, MAX_ROUNDS
from .event_log import ANY
from .phase_round import Goal, PhaseRound

CARDS_SHOWN = 3


class QuickplayGame:
    def __init__(self, log, rules, game, greedy_seats):
        self.log = log
        self.rules = rules
        self.game = game
        self.greedy_seats = greedy_seats
        self.target = rules["game"]["target"]
        self.cards = {
            number: Goal(card["phase"], card["points"])
            for number, card in enumerate(rules["phase_cards"], FIRST_PHASE_CARD)
        }
        self.deck = list(self.cards)
        self.put_away = []
        self.bonus_card = None  # turned up at the end of the round before

    def follow(self):
        game = self.game
        starter = 0
        while not game.winners and len(game.rounds) < MAX_ROUNDS:
            tally = self._follow_round(starter)
            game.add_points(tally)
            game.winners = [seat for seat in game.seats if game.scores[seat] >= self.target]
            starter = (starter + 1) % len(game.seats) if tally.stalled else tally.out_seat

    def _follow_round(self, starter):
        self.log.begin_round()
        shown = self._follow_shows()
        tally = self.game.new_round(starter)
        for seat in tally:
            seat.extra |= {f"shown_{place}": number for place, number in enumerate(shown, 1)}
        goals = {seat: {number: self.cards[number] for number in shown} for seat in self.game.seats}
        round = PhaseRound(self.log, self.rules, tally, goals, self.greedy_seats, self.target)
        round.follow(starter)
        for seat in tally:
            seat.cards_left = len(round.hands[seat.seat])
        self.put_away += shown
        self.bonus_card = None
        if tally.out_seat is not None:
            self.bonus_card = self._turn_up(self.log.read("bonus", seat=tally.out_seat, value=ANY))
            tally[tally.out_seat].points += self.cards[self.bonus_card].points
        self.log.end_round()
        return tally

    def _follow_shows(self):
        shown = []
        if self.bonus_card is not None:
            shown.append(self.log.read("show", value=self.bonus_card)["value"])
        while len(shown) < CARDS_SHOWN:
            shown.append(self._turn_up(self.log.read("show", value=ANY)))
        return shown

    def _turn_up(self, event):
        if not self.deck:
            self.deck, self.put_away = self.put_away, []
        self.log.remove(event["value"], self.deck, "in the deck of phase cards")
        return event["value"]
