"""A position of Meet Mahjong: its legal moves, and its soundness."""

from .board import Board
from .cards import JOKER, mahjong_deck
from .charleston import MOST_LUCKY_TILES, PLAYERS, TILES_IN_PASS
from .conventions import FIRST_BOARD
from .mahjong_round import HAND_SIZE
from .position import Position, cards_at

CHARLESTON = ("pass", "lucky", "swap")


class MahjongPosition(Position):
    def __init__(self, rules, position):
        super().__init__(rules, position)
        self.put_down = [cards_at(seat, "put_down") for seat in self.seats]
        self.dead = cards_at(position, "dead")
        self.board = Board(rules["boards"][self.seats[self.seat]["board"] - FIRST_BOARD])

    def allowed_moves(self):
        passable = set(self.hand) - {JOKER}
        match self.choice:
            case "pass":
                return {f"pass {tile}" for tile in passable}
            case "lucky":
                return {f"set out {tile}" for tile in passable} | {"keep the rest"}
            case "swap":
                return self._swaps() | {"no swap"}
            case "throw":
                return {f"throw {tile}" for tile in self.hand}
            case "call":
                return {"call", "let go"}
        raise AssertionError(f"mahjong has no choice {self.choice!r}")

    def check(self):
        assert len(self.seats) == PLAYERS, "mahjong is for four"
        assert len({seat["board"] for seat in self.seats}) == PLAYERS, "two seats share a board"
        face_down = [tile for tiles in self.put_down for tile in tiles]
        self.check_cards(mahjong_deck(self.rules["deck"]), self.dead + face_down)
        self.check_turn()
        for seat, hand in enumerate(self.hands):
            due = HAND_SIZE + (seat == self.seat and self.choice == "throw")
            assert len(hand + self.put_down[seat]) == due, f"seat {seat} must have {due} tiles"
        assert self.allowed_moves(), "no move is left"
        if self.choice in CHARLESTON:
            assert self.rules["play"]["charleston"], "these rules have no passes"
            assert JOKER not in face_down, "no joker is ever passed"
            assert not self.dead, "no tile is thrown before the passes end"
            self._check_charleston()
        else:
            assert not face_down, "all tiles are picked up before play"
            self._check_play()

    def _swaps(self):
        return {
            f"swap with seat {seat} tile {place}"
            for seat, tiles in enumerate(self.position.get("lucky", []))
            if seat != self.seat
            for place in range(len(tiles))
        }

    def _check_charleston(self):
        counts = [len(tiles) for tiles in self.put_down]
        passing = self.choice == "pass"
        most = TILES_IN_PASS[self.position["passing"]] if passing else MOST_LUCKY_TILES
        assert max(counts) <= most, f"a seat has put down more than {most} tiles"
        if self.choice != "swap":
            assert counts[self.seat] < most, "the seat has put down all it may"
            return
        lucky = self.position["lucky"]
        owners = [owner for tiles in lucky for owner in tiles]
        assert [len(tiles) for tiles in lucky] == counts, "`lucky` and `put_down` differ"
        assert [owners.count(seat) for seat in range(PLAYERS)] == counts, "swaps are one for one"
        assert self.position.get("lucky_place", 0) < counts[self.seat], "no tile is left to swap"
        assert self._swaps(), "nobody else has set out a tile"

    def _check_play(self):
        player = self.position.get("player", 0)
        if self.choice == "throw":
            assert self.seat == player, "only the player whose turn it is throws"
            assert not self.board.best_rows(self.hand), "mahjong cannot be declined"
            return
        tile = self.position["thrown"]
        assert tile in self.dead, "the tile thrown is listed among the dead"
        assert self.seat != player, "only another player may call"
        assert self.board.accepts(tile), f"no space on the board accepts {tile}"
        assert "answer" not in self.seats[self.seat], "the seat has answered"
