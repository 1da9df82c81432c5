"""The keys of a position in mahjong."""

from typing import Annotated, ClassVar, Literal

import msgspec

from simcore.games.mahjong.state import PLAYERS
from simcore.notation.cards import Cards
from simcore.notation.position import Holding, Natural, Numbered, Position, SeatPosition

_SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=PLAYERS)]


class MahjongSeat(SeatPosition):
    board: Numbered | None = None
    boards_seen: list[_SeatNumber] = []
    exposed: bool = False
    put_down: Holding = Holding()
    passed: Annotated[list[Cards], msgspec.Meta(max_length=PLAYERS)] = []  # by receiver
    answer: Literal["", "call", "let go"] = ""


class MahjongPosition(Position):
    SEAT: ClassVar = MahjongSeat
    seats: list[MahjongSeat] = []
    player: _SeatNumber | None = None
    thrown: Cards = Cards()
    dead: Cards = Cards()
    passing: Annotated[int, msgspec.Meta(ge=1, lt=PLAYERS)] = 1
    lucky: list[list[_SeatNumber]] | None = None
    lucky_place: Natural = 0

    def placed_cards(self) -> list[int]:
        return [*self.dead, *(tile for seat in self.seats for tile in seat.hand + seat.put_down)]

    def _hide_from(self, seat: int | None) -> None:
        boards_seen = [] if seat is None else self.seats[seat].boards_seen
        for number, other in enumerate(self.seats):
            if number == seat:
                continue
            face_down = other.put_down.size * (self.choice == "swap")  # until then nobody looks
            if not other.exposed:
                other.hand = Holding.of((), other.hand.size + other.put_down.size - face_down)
                other.board = other.board if number in boards_seen else None
            other.put_down = Holding.of((), face_down)
            other.boards_seen, other.passed, other.answer = [], [], ""
