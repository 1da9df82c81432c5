"""Follows a game of Meet Mahjong from round to round."""

from .board import Board
from .charleston import PLAYERS
from .conventions import FIRST_BOARD
from .event_log import ANY
from .mahjong_round import MahjongRound


class MahjongGame:
    def __init__(self, log, rules, game, greedy_seats):
        self.log = log
        self.rules = rules
        self.game = game
        self.greedy_seats = greedy_seats
        self.boards = dict(enumerate(map(Board, rules["boards"]), FIRST_BOARD))

    def follow(self):
        held = None
        for round in range(self.rules["game"]["rounds"]):
            self.log.begin_round()
            held = self._follow_boards(held)
            starter = round % PLAYERS
            tally = self.game.new_round(starter)
            for seat, number in held.items():
                tally[seat].extra["board"] = number
            boards = {seat: self.boards[number] for seat, number in held.items()}
            MahjongRound(self.log, self.rules, tally, boards, self.greedy_seats).follow(starter)
            self.log.end_round()
            for seat in tally:
                seat.cards_left = 0 if seat.out else 7
            self.game.add_points(tally)
        self.game.winners = self.game.seats_scoring(max, self.game.seats)

    def _follow_boards(self, held_before):
        """Returns the number of each seat's board."""
        seats, numbers = list(self.game.seats), list(self.boards)
        held = {}
        for _ in range(PLAYERS):
            event = self.log.read("board", seat=ANY, value=ANY)
            seat, number = event["seat"], event["value"]
            self.log.remove(seat, seats, "a seat without a board")
            self.log.remove(number, numbers, "a free board")
            if held_before:
                moved_on = held_before[(seat - 1) % PLAYERS]
                self.log.require(number == moved_on, "the boards move on one seat")
            held[seat] = number
        return held
