"""What the tables of a saved run should say, counted up as a game is followed."""

from dataclasses import dataclass, field

from .cards import JOKER, SKIP, WILD
from .conventions import NONE


@dataclass
class SeatTally:
    """One row of `rounds`. Columns that are not always checked go in `extra`."""

    round: int
    seat: int
    started: bool
    score_before: int
    phase: int = NONE
    laid: bool = False
    out: bool = False
    stalled: bool = False
    tiebreak: bool = False
    points: int = 0
    turns: int = 0
    turns_to_lay: int = NONE
    wilds_dealt: int = 0
    skips_dealt: int = 0
    skips_played: int = 0
    skips_suffered: int = 0
    takes: int = 0
    discards: int = 0
    discards_taken: int = 0
    cards_left: int = 0
    extra: dict = field(default_factory=dict)

    def columns(self):
        return {name: value for name, value in vars(self).items() if name != "extra"} | self.extra


class RoundTally:
    def __init__(self, round, seats, starter, scores):
        self.seats = {seat: SeatTally(round, seat, seat == starter, scores[seat]) for seat in seats}
        self.turns = 0
        self.stalled = False
        self.out_seat = None
        self._discarder = self._discard = None  # of the turn just played

    def __getitem__(self, seat):
        return self.seats[seat]

    def __iter__(self):
        return iter(self.seats.values())

    def count_deal(self, seat, hand):
        self[seat].wilds_dealt = hand.count(WILD) + hand.count(JOKER)
        self[seat].skips_dealt = hand.count(SKIP)

    def count_turn(self, seat, taken=None):
        self.turns += 1
        self[seat].turns += 1
        if taken is not None:
            self[seat].takes += 1
            if taken == self._discard:
                self[self._discarder].discards_taken += 1
        self._discarder = self._discard = None

    def count_discard(self, seat, card):
        self[seat].discards += 1
        self._discarder, self._discard = seat, card

    def count_lay(self, seat, phase):
        self[seat].laid = True
        self[seat].phase = phase
        self[seat].turns_to_lay = self[seat].turns

    def count_out(self, seat):
        self[seat].out = True
        self.out_seat = seat

    def count_stall(self):
        self.stalled = True
        for tally in self:
            tally.stalled = True


class GameTally:
    def __init__(self, players):
        self.seats = list(range(players))
        self.scores = [0] * players
        self.rounds = []
        self.winners = []  # stays empty in an unfinished game
        self.standing = self.scores.__getitem__  # of a seat: higher is better

    def new_round(self, starter, seats=None):
        tally = RoundTally(len(self.rounds), seats or self.seats, starter, self.scores)
        self.rounds.append(tally)
        return tally

    def add_points(self, round_tally):
        for tally in round_tally:
            self.scores[tally.seat] += tally.points

    def phases_made(self, seat):
        regular = [round for round in self.rounds if not next(iter(round)).tiebreak]
        return sum(round[seat].laid for round in regular)

    def rank(self, seat):
        ends = [(other in self.winners, self.standing(other)) for other in self.seats]
        return 1 + sum(end > ends[seat] for end in ends)

    def seats_scoring(self, best, seats):
        """Those of `seats` with the best score, where `best` is `min` or `max`."""
        score = best(self.scores[seat] for seat in seats)
        return [seat for seat in seats if self.scores[seat] == score]
