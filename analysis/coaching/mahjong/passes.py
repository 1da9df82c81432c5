"""Follow my own passes, at the start of a round of mahjong."""

import re

from analysis.coaching.table.round import Round
from simcore.cards import JOKER, NAMES, RACK_SIZE
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS
from simcore.notation.cards import Cards, less, names_of
from simcore.notation.documents import require
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.notation.position import Holding
from simcore.prose import counted
from simcore.rules.text.counts import read_count

PASS, GET, LUCKY, SWAP, DRAW, THROW = "pass", "get", "lucky", "swap", "draw", "throw"
_SWAP = re.compile(r"(?:(?:tile )?([0-9]) )?(?:with|for) (.+)")


class Passes(Round):
    """`stage` is what is to be told next. Play may begin at any stage."""

    position: MahjongPosition
    stage: str

    def _me(self, seat: int | None, *stages: str) -> MahjongSeat:
        player = self.position.seats[self._mine(seat)]
        require(self.stage in stages, f"that does not come now. {self.prompt().rstrip('.')}")
        return player

    def _pass(self, seat: int | None, text: str) -> None:
        player, due = self._me(seat, PASS), PLAYERS - self.position.passing
        self._put_down(player, "pass", self.read.cards(text, player.hand), due)
        self.stage = GET if len(player.put_down) == due else PASS

    def _put_down(self, player: MahjongSeat, verb: str, tiles: Cards, most: int) -> None:
        me, left = self.me or 0, most - len(player.put_down)
        require(
            0 < len(tiles) <= left, f"name {'up to ' if left > 1 else ''}{counted(left, 'tile')}"
        )
        require(JOKER not in tiles, "no joker is ever passed")
        for tile in tiles:
            self._decide(me, f"{verb} {NAMES[tile]}")
            self._lose(me, tile)
            player.put_down = Holding.of([*player.put_down, tile], len(player.put_down) + 1)
        self._note(me, f"{verb} {names_of(tiles)}")

    def _get(self, seat: int | None, text: str) -> None:
        player, tiles = self._me(seat, GET, LUCKY, SWAP), self.read.cards(text)
        given = player.put_down
        require(
            len(tiles) == len(given), f"you get {counted(len(given), 'tile')}, and not {len(tiles)}"
        )
        require(JOKER not in tiles, "no joker is ever passed")
        player.put_down = Holding()
        self._require_unseen(tiles)
        for tile in tiles:
            self._gain(self.me or 0, tile)
            self._notice(tile)
        self._note(self.me, f"get {names_of(tiles)}")
        self._end_pass(given)

    def _end_pass(self, given: Cards) -> None:
        position, player = self.position, self.position.seats[self.me or 0]
        if self.stage != GET:
            self._begin_play()
            return
        receiver, passed = (
            (position.seat + position.passing) % PLAYERS,
            player.passed or [Cards()] * PLAYERS,
        )
        # Where like tiles went is known only of the last.
        again = [tile for tiles in passed for tile in tiles if tile in given]
        player.passed = [less(tiles, again) for tiles in passed]
        player.passed[receiver] = Cards(sorted([*player.passed[receiver], *again, *given]))
        self.stage = PASS if position.passing + 1 < PLAYERS else LUCKY
        position.choice, position.passing = self.stage, position.passing % (PLAYERS - 1) + 1

    def _notice(self, tile: int) -> None:
        if self.me is not None:
            player = self.position.seats[self.me]
            passed = [less(tiles, [tile]) for tiles in player.passed]
            player.passed = passed if any(passed) else []

    def _set_out(self, seat: int | None, text: str) -> None:
        if seat in (None, self.me):
            player = self._me(seat, LUCKY)
            self._put_down(player, "set out", self.read.cards(text, player.hand), LUCKY_TILES)
            if len(player.put_down) == LUCKY_TILES:
                self._begin_swaps()
            return
        self._me(None, LUCKY, SWAP)
        count = read_count(re.sub(" ?tiles?$", "", text), "tiles set out", LUCKY_TILES, 0)
        rival = self.position.seats[seat or 0]
        require(not rival.put_down.size, f"seat {seat} has set tiles out already")
        self._begin_swaps()
        rival.hand, rival.put_down = Holding.of((), RACK_SIZE - count), Holding.of((), count)
        self._set_lucky(seat or 0, [seat or 0] * count)
        self._note(seat, f"set out {count}")

    def _set_lucky(self, seat: int, owners: list[int]) -> None:
        self.position.lucky = [
            owners if n == seat else row for n, row in enumerate(self.position.lucky or ())
        ]

    def _keep(self, seat: int | None, text: str) -> None:
        self._me(seat, LUCKY)
        self._begin_swaps()
        self._note(self.me, "keep the rest")

    def _begin_swaps(self) -> None:
        if self.stage == LUCKY:
            if len(self.position.seats[self.me or 0].put_down) < LUCKY_TILES:
                self._decide(self.me or 0, "keep the rest")
            self.stage = self.position.choice = SWAP
            self.position.lucky = [[n] * p.put_down.size for n, p in enumerate(self.position.seats)]

    @property
    def _has_swap(self) -> bool:
        counts = list(map(len, self.position.lucky or ()))
        return self.position.lucky_place < counts[self.me or 0] < sum(counts)

    def _swap(self, seat: int | None, text: str) -> None:
        self._me(None, SWAP)
        seat, lucky = (
            self.me or 0 if seat is None else seat,
            list(map(list, self.position.lucky or ())),
        )
        found = _SWAP.fullmatch(text)
        require(
            found and (found[1] or seat == self.me),
            "write a swap like: seat 1 swaps 1 with seat 2 tile 0",
        )
        assert found
        own = int(found[1]) - 1 if found[1] else self.position.lucky_place
        other, place = self.read.people.place(found[2])
        is_there = 0 <= own < len(lucky[seat]) and 0 <= (place or 0) < len(lucky[other])
        require(is_there and other != seat, "there are no such tiles to swap")
        if seat == self.me:
            self.position.lucky_place = own
            self._decide(seat, f"swap with seat {other} tile {place or 0}")
            self.position.lucky_place += 1
        lucky[seat][own], lucky[other][place or 0] = lucky[other][place or 0], lucky[seat][own]
        self.position.lucky = lucky
        self._note(seat, f"swap {own + 1} with seat {other} tile {place or 0}")

    def _no_swap(self, seat: int | None, text: str) -> None:
        self._me(None, SWAP)
        if seat in (None, self.me):
            require(self._has_swap, "you have no swap to make")
            self._decide(self.me or 0, "no swap")
            self.position.lucky_place += 1
            self._note(self.me, "no swap")

    def _begin_play(self) -> None:
        position = self.position
        if self.stage not in (DRAW, THROW):
            for player in position.seats:
                player.hand, player.put_down = Holding.of(player.hand, RACK_SIZE), Holding()
            position.passing, position.lucky, position.lucky_place = 1, None, 0
            self.stage, position.choice = DRAW, ""
