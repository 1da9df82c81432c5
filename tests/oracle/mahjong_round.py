"""Follows one round of Meet Mahjong."""

from .cards import JOKER, mahjong_deck
from .charleston import PLAYERS, follow_charleston
from .conventions import MAX_TURNS
from .deal import follow_deal
from .event_log import ANY
from .greedy_mahjong import cheapest_losses, wants_call

HAND_SIZE = 7
MOST_JOKERS_DEALT = 4


class MahjongRound:
    def __init__(self, log, rules, tally, boards, greedy_seats):
        self.log = log
        self.tally = tally
        self.boards = boards
        self.greedy_seats = greedy_seats
        self.hidden = mahjong_deck(rules["deck"])
        self.charleston = rules["play"]["charleston"]
        self.hands = {}

    def follow(self, starter):
        self._follow_deal()
        if self.charleston:
            follow_charleston(self.log, self.hands, self.boards, starter, self.greedy_seats)
        seat = self._follow_draw(starter)
        while seat is not None:
            if rows := self.boards[seat].best_rows(self.hands[seat]):
                self._follow_mahjong(seat, rows)
                return
            tile = self._follow_throw(seat)
            seat = self._follow_next_pick_up(seat, tile)
        self.log.read("stall")
        self.tally.count_stall()

    def _follow_deal(self):
        self.hands = follow_deal(self.log, self.tally, self.hidden, HAND_SIZE)
        for seat, hand in self.hands.items():
            # Five jokers are a fault only because they make the passes impossible.
            if self.charleston and hand.count(JOKER) > MOST_JOKERS_DEALT:
                self.log.fail("five jokers mean a new deal")
            if self.greedy_seats:
                self.tally[seat].extra["missing_dealt"] = self.boards[seat].missing(hand)

    def _follow_next_pick_up(self, thrower, tile):
        """Returns the seat whose turn has begun, or None if the round stalls."""
        if self.tally.turns == MAX_TURNS:
            return None
        greedy_callers = [
            seat
            for seat in self.greedy_seats
            if seat != thrower and wants_call(self.boards[seat], self.hands[seat], tile)
        ]
        if self.log.next_action() == "call":
            return self._follow_call(thrower, tile, greedy_callers)
        if greedy_callers:
            self.log.fail(f"nobody calls {tile}, which greedy seats {greedy_callers} want")
        return self._follow_draw((thrower + 1) % PLAYERS)

    def _follow_draw(self, seat):
        if not self.hidden:
            return None
        tile = self.log.read("draw", seat=seat, card=ANY)["card"]
        self.log.remove(tile, self.hidden, "hidden")
        self.hands[seat].append(tile)
        self.tally.count_turn(seat)
        return seat

    def _follow_call(self, thrower, tile, greedy_callers):
        seat = self.log.read("call", seat=ANY, card=tile, target=thrower)["seat"]
        self.log.require(seat in self.hands and seat != thrower, "only another player may call")
        self.log.require(tile != JOKER, "a joker cannot be called")
        self.log.require(self.boards[seat].accepts(tile), "no space on the board accepts the tile")
        if seat in self.greedy_seats:
            self.log.require(seat in greedy_callers, "greedy calls only to lower `missing`")

        def rank(caller):
            priority = self.boards[caller].call_priority(self.hands[caller], tile)
            return priority, (caller - thrower) % PLAYERS

        for rival in greedy_callers:
            if rank(rival) < rank(seat):
                self.log.fail(f"{tile} goes to seat {seat}, but greedy seat {rival} comes first")
        self.hands[seat].append(tile)
        self.tally.count_turn(seat, taken=tile)
        return seat

    def _follow_throw(self, seat):
        hand = self.hands[seat]
        tile = self.log.read("discard", seat=seat, card=ANY)["card"]
        if seat in self.greedy_seats:
            allowed = cheapest_losses(self.boards[seat], hand, hand)
            if tile not in allowed:
                self.log.fail(f"greedy with {sorted(hand)} throws one of {allowed}")
        self.log.remove(tile, hand, "in the hand")
        self.tally.count_discard(seat, tile)
        return tile

    def _follow_mahjong(self, seat, best_rows):
        row = self.log.read("mahjong", seat=seat, value=ANY)["value"]
        self.log.require(row in best_rows, f"the best row filled is one of {best_rows}, not {row}")
        self.tally.count_lay(seat, row)
        self.tally.count_out(seat)
        self.tally[seat].points = self.boards[seat].points[row]
