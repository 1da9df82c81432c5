"""The keys of a position in mahjong."""

from typing import Annotated, Literal

import msgspec

from simcore.games.mahjong.state import PLAYERS
from simcore.notation.cards import Cards
from simcore.notation.position import Natural, Numbered, Position, SeatPosition

_SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=PLAYERS)]


class MahjongSeat(SeatPosition):
    board: Numbered | None = None
    boards_seen: list[_SeatNumber] = []
    exposed: bool = False
    put_down: Cards = Cards()
    passed: Annotated[list[Cards], msgspec.Meta(max_length=PLAYERS)] = []  # by receiver
    answer: Literal["", "call", "let go"] = ""


class MahjongPosition(Position):
    seats: list[MahjongSeat] = []
    player: _SeatNumber | None = None
    thrown: Cards = Cards()
    dead: Cards = Cards()
    passing: Annotated[int, msgspec.Meta(ge=1, lt=PLAYERS)] = 1
    lucky: list[list[_SeatNumber]] | None = None
    lucky_place: Natural = 0
