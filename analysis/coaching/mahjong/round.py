"""A real round of mahjong: each move that is told goes to the engine.

Between two turns the position is a `call` after the last player's throw, also where that tile is
not known. The engine is shown only the tiles that move, so that no stand-in makes mahjong.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from analysis.coaching.formatter import Formatter
from analysis.coaching.table.reader import with_colors_from
from analysis.coaching.table.round import Round
from analysis.coaching.typed_moves import ways_to_play
from simcore.cards import JOKER, NAMES, RACK_SIZE
from simcore.engine.scoreboard import Scoreboard
from simcore.errors import InputError
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_SWAP, CHOICES
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards, less
from simcore.notation.documents import require
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.notation.moves import Move, plain_move
from simcore.notation.position import Holding
from simcore.prose import counted
from simcore.rules.goals import Goal, has_space
from simcore.simulation.partial import PartialGame

PASS, LUCKY, SWAP, THROW, CALL = (choice.name for choice in CHOICES)


class TileRound(Round):
    position: MahjongPosition

    def __init__(self, board: Scoreboard, formatter: Formatter, before: Self | None) -> None:
        super().__init__(board, formatter)
        seats = [MahjongSeat(score, Holding.of((), RACK_SIZE)) for score in board.scores]
        for seat, player in enumerate(seats):  # the boards move on
            player.board = before.position.seats[seat - 1].board if before else None
        self.position = MahjongPosition(seats, self.me or 0, PASS, board.round, board.starter, 0)
        self.callers = frozenset[int]()
        self.settle()
        if not self.rules.charleston or self.me is None:
            self.begin_play()

    def keep_from(self, other: Self, old_seats: Sequence[int | None]) -> None:
        for player, old in zip(self.position.seats, old_seats, strict=True):
            player.board = None if old is None else other.position.seats[old].board
        self.settle()

    @property
    def is_a_position(self) -> bool:
        return not self.why_no_advice()

    @property
    def own(self) -> MahjongSeat:
        return self.position.seats[self.me or 0]

    @property
    def drawer(self) -> int:
        """Who draws next, unless somebody calls."""
        position = self.position
        return position.starter or 0 if position.player is None else (position.player + 1) % PLAYERS

    @property
    def tiles_to_pass(self) -> int:
        is_passing = self.position.choice == PASS
        return PLAYERS - self.position.passing - len(self.own.put_down) if is_passing else 0

    @property
    def has_swap(self) -> bool:
        counts = list(map(len, self.position.lucky or ()))
        return bool(counts) and self.position.lucky_place < counts[self.me or 0] < sum(counts)

    def free_boards(self) -> list[int]:
        """The numbers of those that nobody is known to have."""
        known = {player.board for player in self.position.seats}
        return [n for n in range(1, len(self.rules.boards) + 1) if n not in known]

    def rows(self, seat: int) -> Sequence[Goal]:
        board = self.position.seats[seat].board
        return self.rules.boards[board - 1].rows if board else ()

    def settle(self) -> None:
        """After a change of what is known of the boards or the hands."""
        seats = self.position.seats
        if self.me is not None:
            self.own.boards_seen = [
                n for n, each in enumerate(seats) if each.board and n != self.me
            ]
        for seat, player in enumerate(seats):
            is_known = bool(player.board) and not player.hand.unseen
            player.exposed = is_known and seat in self.callers
            is_full = is_known and len(player.hand) > RACK_SIZE
            if is_full and not least_missing(player.hand, self.rows(seat), self.rules)[0]:
                self.is_over, self.out = True, seat

    def begin_play(self) -> None:
        """The passes are over, however far they were told."""
        position = self.position
        if position.choice not in (THROW, CALL):
            for player in position.seats:
                player.hand, player.put_down = Holding.of(player.hand, RACK_SIZE), Holding()
            position.passing, position.lucky, position.lucky_place = 1, None, 0
            self.wait_for(self.drawer)

    def wait_for(self, drawer: int, thrown: Cards | None = None) -> None:
        position, thrower = self.position, (drawer - 1) % PLAYERS
        position.choice, position.player, position.thrown = CALL, thrower, thrown or Cards()
        position.seat = drawer if self.me in (None, thrower) else self.me or 0

    # The engine

    def _game(self, hands: Mapping[int, Sequence[int]], caller: int | None = None) -> PartialGame:
        """An unknown board has a stand-in too, which for a caller is one that takes the tile."""
        position, boards, free = self.position.copy(), self.rules.boards, self.free_boards()
        if caller is not None:
            free.sort(key=lambda n: not has_space(boards[n - 1].rows, position.thrown[0]))
        for seat in sorted(range(PLAYERS), key=lambda seat: seat != caller):
            position.seats[seat].board = position.seats[seat].board or free.pop(0)
        return PartialGame(position, self.rules, dict.fromkeys(range(PLAYERS), ()) | dict(hands))

    @contextlib.contextmanager
    def _engine(
        self, hands: Mapping[int, Sequence[int]], caller: int | None = None
    ) -> Iterator[PartialGame]:
        """What it plays in here becomes the position."""
        yield (game := self._game(hands, caller))
        before = self.position
        self.take_over(game)
        for seat, (old, new) in enumerate(zip(before.seats, self.position.seats, strict=True)):
            new.board, new.answer, new.boards_seen = old.board, "", []
            if seat != self.me:
                is_shown = seat in self.callers
                new.hand, new.passed = Holding.of(new.hand * is_shown, new.hand.size), []
        self.settle()

    def _legal(self, move: Move) -> Move | None:
        """One of mine, in the passes."""
        ways = ways_to_play([move], self._game({self.me or 0: move.cards}).at)
        return ways[0][0] if ways else None

    # Moves

    def tell_move(self, seat: int | None, text: str) -> None:
        verbs = self.read.parser.verbs_in(text)
        if verbs and verbs[0][0].name == CALL:  # what follows it may be a board and a hand
            self._tell_call(seat, *verbs[0][1:])
        elif verbs and verbs[0][0].name == LUCKY and seat not in (None, self.me):
            self._rival_sets_out(seat or 0, verbs[0][2])
        elif not (move := self.read.move(text)):
            self._tell_tiles(self.mover(seat), self.read.without_verb(text))
        elif move.choice.name == THROW:
            self._throw(self.mover(seat), move)
        elif move.choice.name == SWAP:
            self._swap(self.me or 0 if seat is None else seat, move)
        else:
            self._put_down(self.mine(seat), move)

    def require_stage(self, is_due: object) -> None:
        if self.me is None or not is_due:
            self.mine(None)
            raise InputError(f"That is not the next step. {self.prompt()}")

    def _put_down(self, me: int, move: Move) -> None:
        """All choose at once, so the engine only judges these. It passes them on at `get`."""
        position, player = self.position, self.own
        left = self.tiles_to_pass or (LUCKY_TILES - len(player.put_down)) * (
            position.choice == LUCKY
        )
        self.require_stage(position.choice == move.choice.name and left)
        tiles = with_colors_from(move.cards, player.hand)
        is_right = move.declines or 0 < len(tiles) <= left
        require(is_right, f"name {'up to ' if left > 1 else ''}{counted(left, 'tile')}")
        for tile in tiles:
            self.reveal(me, [tile])
            require(legal := self._legal(move.naming(tile)), "no joker is ever passed")
            self.note_decisions(me, [legal] if legal else [])
            player.hand = Holding.of(less(player.hand, [tile]), player.hand.size - 1)
            player.put_down = Holding.of([*player.put_down, tile], len(player.put_down) + 1)
        if move.declines or (position.choice == LUCKY and len(tiles) == left):
            self._begin_swaps()
        self.note(me, move.naming(*tiles))

    def exchange(self, received: Sequence[int]) -> None:
        """End the pass, or the lucky pass, with the tiles that I get if they are known."""
        position, me, given = self.position, self.me or 0, self.own.put_down
        self.own.hand = Holding.of(sorted(self.own.hand + given), RACK_SIZE)
        self.own.put_down = Holding()
        if position.choice != PASS:
            self.own.hand = Holding.of(less(self.own.hand, given), RACK_SIZE)
            self.reveal(me, received, is_new=True)
            left = [less(tiles, received) for tiles in self.own.passed]
            self.own.passed = left if any(left) else []
            self.begin_play()
            return
        self.require_unseen(received)
        seen = [JOKER, *received, *(tile for tiles in self.own.passed for tile in tiles)]
        spare = (t for t in position.unplaced_cards(self.rules) if t not in seen)
        hands = {seat: [next(spare) for _ in given] for seat in range(PLAYERS)} | {me: list(given)}
        giver = (me - position.passing) % PLAYERS
        hands[giver], position.seat = list(received) or hands[giver], 0
        with self._engine(hands) as game:
            for tile in (tile for seat in range(PLAYERS) for tile in hands[seat]):
                game.play(tile)
        self.position.seat, self.position.player = me, None
        if not received:
            self.own.hand = Holding.of(less(self.own.hand, hands[giver]), RACK_SIZE)

    def _rival_sets_out(self, seat: int, text: str) -> None:
        self.require_stage(self.position.choice in (LUCKY, SWAP))
        count = text.partition(" ")[0] or "0"
        require(
            count in map(str, range(LUCKY_TILES + 1)), f"say how many tiles, up to {LUCKY_TILES}"
        )
        rival = self.position.seats[seat]
        require(not rival.put_down.size, f"seat {seat} has set tiles out already")
        self._begin_swaps()
        rival.hand, rival.put_down = (
            Holding.of((), n) for n in (RACK_SIZE - int(count), int(count))
        )
        lucky = enumerate(self.position.lucky or ())
        self.position.lucky = [[seat] * int(count) if n == seat else row for n, row in lucky]
        self.note(seat, f"set out {count}")

    def _begin_swaps(self) -> None:
        position = self.position
        if position.choice == LUCKY:
            if len(self.own.put_down) < LUCKY_TILES:
                self.note_decisions(self.me or 0, [plain_move(CHOICES[ASK_LUCKY], -1)])
            position.choice = SWAP
            position.lucky = [[n] * each.put_down.size for n, each in enumerate(position.seats)]

    def _swap(self, seat: int, move: Move) -> None:
        """Swaps may be told in any order, or left out, so the engine only judges them."""
        position, is_mine = self.position, seat == self.me
        self.require_stage(position.choice == SWAP)
        if move.declines and not is_mine:
            return
        is_whole = move.declines or (
            move.seat is not None and (is_mine or move.own_place is not None)
        )
        require(is_whole, "write a swap like: seat 1 swaps 1 with seat 2 tile 0")
        mine = position.seat, position.lucky_place
        own = position.lucky_place if move.own_place is None else move.own_place
        lucky, place = list(map(list, position.lucky or ())), move.place or 0
        can_swap = 0 <= own < len(lucky[seat]) < sum(map(len, lucky))
        position.seat, position.lucky_place = seat, own
        typed = (
            move
            if move.declines
            else Move.of(CHOICES[ASK_SWAP], move.verb, (), None, move.seat, place)
        )
        legal = self._legal(typed) if can_swap else None
        require(legal, "there are no such tiles to swap")
        self.note_decisions(seat, [legal] if legal else [])
        position.seat, position.lucky_place = (seat, own + 1) if is_mine else mine
        if (other := move.seat) is not None:
            lucky[seat][own], lucky[other][place] = lucky[other][place], lucky[seat][own]
            position.lucky = lucky
            move = Move.of(move.choice, move.verb, (), None, other, place, own)
        self.note(seat, move)

    def mover(self, seat: int | None) -> int:
        self.begin_play()
        due = self.position.seat if self.position.choice == THROW else self.drawer
        require(
            seat in (None, due),
            f"it is seat {due}'s turn, and not seat {seat}'s. Type seat {seat} calls, or ? for "
            "each turn that you missed",
        )
        return due

    def _answer(self, caller: int | None) -> None:
        """Everybody but the caller lets the tile go, and the next turn begins."""
        with self._engine({}, caller) as game:
            may_call = game.at.game.unasked
            if caller is not None and not may_call >> caller & 1:
                raise InputError(self._why_no_call(caller))
            if self.me is not None and may_call >> self.me & 1 and caller in (None, self.me):
                self.note_decisions(self.me, [game.at.move_of(int(caller == self.me))])
            while game.at.game.choice == ASK_CALL:
                game.play(int(game.at.game.seat == caller))
            require(not game.is_over, "no hidden tile is left, so the round has stalled. Type end")
            self.callers |= set() if caller is None else {caller}

    def _why_no_call(self, seat: int) -> str:
        (tile,) = self.position.thrown
        if seat == self.position.player:
            return f"Seat {seat} has thrown that tile."
        if tile == JOKER:
            return "Nobody may call a joker."
        return f"No space on seat {seat}'s board takes {NAMES[tile]}."

    def draw(self, seat: int, tiles: Sequence[int]) -> None:
        require(self.position.choice == CALL, f"seat {seat} has drawn already")
        require(len(tiles) < 2, "name one tile, as in R7")
        require(not tiles or seat in (self.me, *self.callers), "only your own draw has a tile")
        self._answer(None)
        self.reveal(seat, tiles, is_new=True)
        self.settle()

    def tell_draw(self, seat: int, tiles: Sequence[int]) -> None:
        is_needed = seat == self.me and self.position.choice == CALL and self.known_hand(seat)
        require(tiles or not is_needed, "say which tile you drew, as in: draws G4")
        self.draw(seat, tiles)
        self.note(seat, f"draw {Cards(tiles).text}".strip())

    def _tell_call(self, seat: int | None, verb: object, shown: str) -> None:
        if verb == CHOICES[ASK_CALL].decline:  # which the next draw implies
            return
        seat, thrown = self.mine(seat) if seat is None else seat, self.position.thrown
        require(self.position.choice == CALL and thrown, "no tile has just been thrown")
        self._answer(seat)
        self.note(seat, plain_move(CHOICES[ASK_CALL], 1))
        if shown and shown.upper() != thrown.text:
            self.tell_fact("show", seat, shown)

    def _throw(self, seat: int, move: Move) -> None:
        player = self.position.seats[seat]
        tiles = with_colors_from(move.cards, self.known_hand(seat))
        require(len(tiles) == 1, f"give only the tile that seat {seat} threw")
        if self.position.choice == CALL:
            is_shown = player.exposed and seat != self.me
            require(
                not is_shown or tiles[0] not in player.hand,
                f"seat {seat}'s tiles show, so give the tile drawn and then the one thrown. If you "
                "did not see it, type draws first",
            )
            self.tell_draw(seat, tiles if is_shown else ())
        require(not self.is_over, f"that draw makes mahjong for seat {seat}")
        self.reveal(seat, tiles)
        turn = self.position.turn
        with self._engine({seat: tiles}) as game:
            self.note_decisions(seat, [game.at.move_of(tiles[0])])
            game.play(tiles[0])
        position, drawer = self.position, self.position.seat
        if position.turn != turn:  # nobody could call, so it has drawn for the next player
            hand, position.turn = position.seats[drawer].hand, turn
            position.seats[drawer].hand = Holding.of(hand, hand.size - 1)
            self.settle()
        self.wait_for((seat + 1) % PLAYERS, Cards(tiles))
        self.note(seat, move.naming(*tiles))

    def _tell_tiles(self, seat: int, text: str) -> None:
        """The tile that was thrown. For me, and a player whose tiles show, the one drawn first."""
        if self.position.choice == CALL and (seat in (self.me, *self.callers) or not text):
            drawn, rest = self.read.first_card(text) if text else (None, "")
            if seat == self.me and text and not rest:
                self.require_own_hand()
            if seat == self.me or rest or not text:
                self.tell_draw(seat, () if drawn is None else [drawn])
                text = rest
        if text:
            self._throw(seat, self.read.parser.readings(f"{THROW} {text}")[0])


ROUND = TileRound
