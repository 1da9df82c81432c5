"""The keys of a position in the Phase 10 games."""

from dataclasses import replace
from typing import Annotated, ClassVar

import msgspec

from simcore.cards import NO_CARD, WILD, members
from simcore.engine.scoreboard import Scoreboard
from simcore.limits import MAX_TURNS
from simcore.notation.cards import Cards, Laid
from simcore.notation.documents import Shape, require
from simcore.notation.position import Holding, Natural, Numbered, Position, SeatPosition
from simcore.rules.model import Rules


class Wanted(Cards):
    def check(self, rules: Rules) -> None:
        """A group may want what a small deck lacks."""
        require(max(self, default=0) <= WILD, "only naturals and wilds are ever hit")


class RummySeat(SeatPosition):
    phase: Numbered | None = None
    made: list[Numbered] = []
    goal: Numbered | None = None  # one of the rules' `other_phases`, in place of its phase
    declared: Numbered | None = None
    laid: bool | Numbered = False
    floating: bool = False
    saved: Holding = Holding()
    has_saved: bool = False
    failed: Natural = 0
    sits_out: bool = False
    skipped: bool = False
    draws: Annotated[int, msgspec.Meta(ge=0, le=MAX_TURNS)] = 0
    takes: Annotated[int, msgspec.Meta(ge=0, le=MAX_TURNS)] = 0  # at least one for each `taken`
    known: Cards = Cards()
    taken: Cards = Cards()
    refused: Cards = Cards()
    unhit: Wanted | None = None  # if not given of a hidden hand: all that is wanted now

    @property
    def unseen(self) -> int:
        return self.hand.unseen + self.saved.unseen


class GroupPosition(Shape):
    seat: Natural
    cards: Laid  # none for a group that a partial position leaves out


class RummyPosition(Position):
    SEAT: ClassVar = RummySeat
    seats: list[RummySeat] = []
    groups: list[GroupPosition] = []
    top: Cards = Cards()
    face_up: Cards = Cards()
    out_of_play: Cards = Cards()
    reshuffled: Cards = Cards()
    tiebreak: bool = False
    phase_cards: list[Numbered] = []
    phase_deck: list[Numbered] | None = None

    def carried_over(self, board: Scoreboard) -> Scoreboard:
        piles = tuple((*seat.saved, *[NO_CARD] * seat.saved.unseen) for seat in self.seats)
        return replace(board, saved=piles) if any(piles) else board

    def placed_cards(self) -> list[int]:
        held = [card for seat in self.seats for card in seat.hand + seat.saved]
        laid = [card for group in self.groups for card in group.cards]
        return [*held, *laid, *self.top, *self.face_up, *self.out_of_play]

    def _hide_from(self, seat: int | None) -> None:
        self.phase_deck = self.phase_deck and sorted(self.phase_deck)
        for number, other in enumerate(self.seats):
            other.unhit = Wanted((number != seat and other.unhit) or ())
            if number != seat:
                other.hand = Holding.of(other.known, other.hand.size)
                other.saved = Holding.of((), other.saved.size) if other.saved.size else Holding()


def first_position(rules: Rules, board: Scoreboard, before: RummyPosition | None) -> RummyPosition:
    """Of a round of which no card has been seen yet, but for those kept from the round before."""
    position = RummyPosition(round=board.round, starter=board.starter, turn=0)
    position.tiebreak = bool(board.tied)
    for seat, score in enumerate(board.scores):
        player = RummySeat(score, sits_out=bool(board.tied) and seat not in board.tied)
        player.hand = Holding.of((), 0 if player.sits_out else rules.hand_size)
        player.failed, player.unhit = board.failed[seat] if board.failed else 0, Wanted()
        if rules.any_order:
            player.made = [phase + 1 for phase in members(board.made[seat])]
        elif rules.plays_in_order:
            player.phase = min(board.phases[seat], len(rules.phases))
        player.saved = before.seats[seat].saved if before else Holding()
        position.seats.append(player)
    return position
