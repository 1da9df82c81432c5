"""Follow a round of mahjong."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from analysis.coaching.mahjong.claims import has_space
from analysis.coaching.mahjong.passes import DRAW, LUCKY, PASS, SWAP, THROW, Passes
from analysis.coaching.mahjong.words import goals_to_ask
from analysis.coaching.taps import Tap
from simcore.cards import JOKER, NAMES, RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.games.mahjong.state import PLAYERS
from simcore.limits import MAX_TURNS
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards, less, names_of
from simcore.notation.documents import require
from simcore.notation.mahjong.position import MahjongPosition, MahjongSeat
from simcore.notation.position import Holding
from simcore.prose import capitalized, counted, listed
from simcore.rules.goals import Goal
from simcore.rules.lookup import read_board
from simcore.rules.text.words import normalized


class TileRound(Passes):
    VERBS: ClassVar = {
        "hand": "(?:my )?hand(?: is)?",
        "out": "(?:makes |has )?mahjong|wins",
        "board": "(?:my )?board",
        "pass": "pass(?:es|ed)?",
        "get": "gets?|got",
        "set_out": "sets? out",
        "keep": "keeps?(?: the rest| all)?",
        "swap": "swaps?",
        "no_swap": "no swap",
        "play": "play",
        "draw": "draws?|drew",
        "throw": "throws?|threw|discards?",
        "call": "c|calls?|called|takes?",
        "show": "shows?",
        "either": "d",
        "miss": r"\?|missed",
        "silent": r"lets? (?:\w+ )?go",
    }
    HELP = (
        "To keep the score, end each round with the winner's points, as in: end Bo 20; or with end "
        "alone. To follow a round, begin with board and its name, and hand and your tiles. For "
        "advice on the passes, tell each: pass R1 R2 G5, get B1 B2 B3; then set out R1 or keep, "
        "and "
        "get. Or tell your hand once they are over.\nA tile alone, R7, says that the next player "
        "drew and threw it. For yourself, and for a player whose tiles show, give the tile drawn "
        "and then the one thrown. The rest: Bo calls, Bo shows Garden R1 R1 …, and ? for a turn "
        "that you missed."
    )

    def _begin(self, before: Self | None) -> None:
        board = self.board
        seats = [MahjongSeat(score, Holding.of((), RACK_SIZE)) for score in board.scores]
        for seat, player in enumerate(seats):  # the boards move on
            player.board = before.position.seats[seat - 1].board if before else None
        self.position = MahjongPosition(seats, self.me or 0, PASS, board.round, board.starter, 0)
        self.stage, self._drawer, self._callers = PASS, board.starter or 0, frozenset[int]()
        self._see_boards()
        if not self.rules.charleston or self.me is None:
            self._begin_play()

    @property
    def _is_a_position(self) -> bool:
        return not self.why_no_advice()

    def prompt(self) -> str:
        position = self.position
        if self.is_over:
            return "That is mahjong. Type end." if self.out is not None else "Type end."
        if not self.moves:
            return "Type end when the round is over. To follow it, type board and hand."
        if self.stage == DRAW:
            unless = ", unless somebody calls" if position.choice else ""
            return f"seat {self._drawer} to draw{unless}."
        if self.stage == THROW:
            return f"seat {position.seat} to throw."
        if self.stage == PASS:
            left = PLAYERS - position.passing - len(position.seats[position.seat].put_down)
            to = (position.seat + position.passing) % PLAYERS
            return f"Pass {counted(left, 'tile')} to seat {to}, or tell the first turn."
        if self.stage == LUCKY:
            return "Type set out and up to three tiles, or keep."
        if position.seats[position.seat].put_down:
            return "Type get and the tiles that you pick up."
        return f"seat {self._drawer} to draw."

    def why_no_advice(self) -> str:
        if self.me is None:
            return "Advice is for one player. Begin a table with --me."
        player, position = self.position.seats[self.me], self.position
        if not self.is_over and (player.hand.unseen or not player.board):
            return "First tell your board and your tiles, as in: board Garden; hand R1 R1 G5 …"
        is_pending = {
            PASS: True,
            LUCKY: True,
            SWAP: self.stage == SWAP and self._has_swap,
            DRAW: position.choice == "call" and position.player != self.me,
            THROW: position.seat == self.me,
        }
        has_choice = is_pending.get(self.stage) and not self.is_over
        return "" if has_choice else f"You have nothing to decide now. {capitalized(self.prompt())}"

    def _placed(self) -> Iterable[int]:
        held = [player.hand + player.put_down for player in self.position.seats]
        return itertools.chain(self.position.dead, *held)

    def _rows(self, seat: int) -> Sequence[Goal]:
        board = self.position.seats[seat].board
        return self.rules.boards[board - 1].rows if board else ()

    def _see_boards(self) -> None:
        seats = self.position.seats
        if self.me is not None:
            seats[self.me].boards_seen = [
                n for n, p in enumerate(seats) if p.board and n != self.me
            ]

    def _settle(self, seat: int) -> None:
        """After a change of what is known of a player's tiles."""
        player, rules = self.position.seats[seat], self.rules
        is_known = bool(player.board) and not player.hand.unseen
        player.exposed = is_known and seat in self._callers
        rows = self._rows(seat) if is_known and len(player.hand) > RACK_SIZE else ()
        if rows and not least_missing(player.hand, rows, rules)[0]:
            self.is_over, self.out = True, seat

    # What lies on the table

    def _board(self, seat: int | None, text: str) -> None:
        seat = self._mine(seat) if seat is None else seat
        board = read_board(text, self.rules)
        names = listed([each.name for each in self.rules.boards], joint="or")
        if not board:
            raise InputError(f"There is no board {quoted(text)}, but {names}.")
        number = self.rules.boards.index(board) + 1
        for other, player in enumerate(self.position.seats):
            is_shown = other in (self.me, *self._callers)
            require(
                player.board != number or other == seat or not is_shown,
                f"seat {other} has that board",
            )
            player.board = (
                number if other == seat else None if player.board == number else player.board
            )
        self._see_boards()
        self._settle(seat)
        self._note(seat, f"board {board.name if board.name.isalpha() else number}")

    def _hand(self, seat: int | None, text: str) -> None:
        me, tiles = self._mine(seat), self.read.cards(text)
        player = self.position.seats[me]
        if player.put_down and len(tiles) == RACK_SIZE:
            given, player.put_down, player.hand = (
                player.put_down,
                Holding(),
                Holding.of((), RACK_SIZE),
            )
            if self.stage != PASS:
                self._end_pass(given)
        if len(tiles) > RACK_SIZE and self.stage != THROW and me == self._drawer:
            self._begin_play()
            self._begin_turn(me, None)
        self._hold(me, tiles)
        self._note(me, f"hand {names_of(sorted(tiles))}")

    def _hold(self, seat: int, tiles: Sequence[int]) -> None:
        player, size = self.position.seats[seat], self.position.seats[seat].hand.size
        require(len(tiles) == size, f"seat {seat} holds {size} tiles now, and that is {len(tiles)}")
        player.hand = Holding()
        self._require_unseen(tiles)
        player.hand = Holding.of(sorted(tiles), size)
        self._settle(seat)

    def _show(self, seat: int | None, text: str) -> None:
        seat = self.position.seat if seat is None else seat
        require(
            seat in self._callers,
            f"only whoever has called shows their tiles, and seat {seat} has not",
        )
        names = {normalized(board.name, "board") for board in self.rules.boards}
        for name in [
            name for name in sorted(names, key=len) if re.match(rf"{re.escape(name)}(?!\w)", text)
        ][-1:]:
            self._board(seat, name)
            text = text.removeprefix(name).lstrip(":, ")
        if text:
            tiles, hand = list(self.read.cards(text)), self.position.seats[seat].hand
            has_just_called = len(tiles) == RACK_SIZE < hand.size and any(
                tile in hand for tile in self.position.thrown
            )
            self._hold(seat, tiles := tiles + list(self.position.thrown if has_just_called else ()))
            self._note(seat, f"show {names_of(sorted(tiles))}")

    def _play(self, seat: int | None, text: str) -> None:
        """The passes are over."""
        self._begin_play()
        self._note(None, "play")

    # A turn

    def _mover(self, seat: int | None) -> int:
        self._begin_play()
        due = self.position.seat if self.stage == THROW else self._drawer
        require(
            seat in (None, due),
            f"it is seat {due}'s turn, and not seat {seat}'s. Type seat {seat} calls, or ? for "
            "each turn that you missed",
        )
        return due

    def _begin_turn(self, seat: int, tile: int | None) -> None:
        position = self.position
        self.stage, position.choice, position.seat, position.player = THROW, THROW, seat, seat
        position.turn = (position.turn or 0) + 1
        self._gain(seat, tile)
        self._settle(seat)

    def _draw(self, seat: int | None, text: str) -> None:
        seat, tile = self._mover(seat), self.read.card(text) if text else None
        require(self.stage == DRAW, f"seat {seat} has drawn already")
        require(tile is None or seat in (self.me, *self._callers), "only your own draw has a tile")
        is_needed = seat == self.me and not self.position.seats[seat].hand.unseen
        require(tile is not None or not is_needed, "say which tile you drew, as in: draws G4")
        left = sum(self.rules.copies) - len(self.position.dead) - PLAYERS * RACK_SIZE
        require(left, "no hidden tile is left, so the round has stalled. Type end")
        if (
            self.me is not None
            and self.position.choice
            and has_space(self._rows(self.me), self.position.thrown[0])
        ):
            self._decide(self.me, "let go")
        self._require_unseen([] if tile is None else [tile])
        self._begin_turn(seat, tile)
        self._note(seat, "draw" if tile is None else f"draw {NAMES[tile]}")

    def _call(self, seat: int | None, text: str) -> None:
        position, seat = self.position, self._mine(seat) if seat is None else seat
        require(position.choice == "call", "no tile has just been thrown")
        tile, rows = position.thrown[0], self._rows(seat)
        require(seat != position.player, f"seat {seat} has thrown that tile")
        require(tile != JOKER, "nobody may call a joker")
        require(
            has_space(rows, tile) or not rows,
            f"no space on seat {seat}'s board takes {NAMES[tile]}",
        )
        self._decide(seat, "call")
        position.dead, self._callers = less(position.dead, [tile]), self._callers | {seat}
        self._begin_turn(seat, tile)
        self._note(seat, "call")
        if text and text.upper() != NAMES[tile]:
            self._show(seat, text)

    def _throw(self, seat: int | None, text: str) -> None:
        seat, position = self._mover(seat), self.position
        hand = position.seats[seat].hand
        tile = self.read.card(text, () if hand.unseen else hand)
        if self.stage == DRAW:
            is_shown = position.seats[seat].exposed and seat != self.me
            require(
                not is_shown or tile not in hand,
                f"seat {seat}'s tiles show, so give the tile drawn and then the one thrown. If you "
                "did not see it, type draws first",
            )
            self._draw(seat, text if is_shown else "")
        require(not self.is_over, f"that draw makes mahjong for seat {seat}")
        self._decide(seat, move := f"throw {NAMES[tile]}")
        self._lose(seat, tile)
        self._notice(tile)
        position.thrown, position.dead = Cards([tile]), Cards(sorted([*position.dead, tile]))
        self._note(seat, move)
        self._end_turn(seat, "call")

    def _end_turn(self, seat: int, choice: str) -> None:
        self._settle(seat)
        self.stage, self._drawer, self.position.choice = DRAW, (seat + 1) % PLAYERS, choice
        self.position.seat = self._drawer if self.me in (None, seat) else self.me or 0
        self.is_over = self.position.turn == MAX_TURNS

    def _miss(self, seat: int | None, text: str) -> None:
        seat = self._mover(seat)
        self.position.turn = (self.position.turn or 0) + (self.stage == DRAW)
        self.position.seats[seat].hand, self.position.thrown = Holding.of((), RACK_SIZE), Cards()
        self._note(seat, "?")
        self._end_turn(seat, "")

    def _cards_alone(self, seat: int | None, text: str) -> None:
        seat = self._mover(seat)
        hand = self.position.seats[seat].hand
        names = [
            NAMES[tile] for tile in self.read.cards_alone(text, hand if self.stage == THROW else ())
        ]
        if (
            self.stage == DRAW
            and names
            and (seat == self.me or (names[1:] and seat in self._callers))
        ):
            require(
                seat != self.me or not hand.unseen or names[1:], self.why_no_advice().rstrip(".")
            )
            self._draw(seat, names.pop(0))
        require(len(names) < 2, f"give only the tile that seat {seat} threw")
        for name in names:
            self._throw(seat, name)

    def taps(self) -> Iterator[Tap]:
        position, me = self.position, self.position.seats[self.me or 0]
        if self.me is not None and not me.board:
            yield Tap(
                "your board", "board", picks=1, among=goals_to_ask(self.rules)[0], is_due=True
            )
            return
        yield from self._mending_taps()
        if self.stage in (PASS, LUCKY):
            yield Tap("leave out the passes: your hand after them", "play; hand", picks=RACK_SIZE)
        elif me.put_down:
            yield Tap("you get", "get", picks=len(me.put_down), is_due=True)
        elif self.stage != THROW:
            yield from self._taps_between_turns(self._drawer)
        elif (seat := position.seat) != self.me:
            yield Tap(f"seat {seat} throws", "throw", picks=1, is_due=True)
            player, taken = position.seats[seat], {other.board for other in position.seats}
            free = [n for n in range(1, len(self.rules.boards) + 1) if n not in taken]
            for board in (
                ([player.board] if player.board else free)
                if seat in self._callers and not player.exposed
                else ()
            ):
                label = f"shows {self.rules.boards[board - 1].name}, with eight tiles"
                yield Tap(
                    label, f"seat {seat} board {board}; seat {seat} shows", picks=RACK_SIZE + 1
                )

    def _taps_between_turns(self, seat: int) -> Iterator[Tap]:
        if seat == self.me:
            yield Tap("you draw", "draw", picks=1, is_due=True)
        elif self.position.seats[seat].exposed:
            yield Tap(
                f"seat {seat} draws, then throws",
                "d",
                picks=2,
                is_due=True,
            )
        else:
            yield Tap(f"seat {seat} draws, and throws", "throw", picks=1, is_due=True)
        for other in range(PLAYERS) if self.position.choice == "call" else ():
            if other not in (self.me, self.position.player):
                yield Tap(f"seat {other} calls", f"seat {other} calls")
        yield Tap("missed it", "?", is_rare=True)


ROUND = TileRound
