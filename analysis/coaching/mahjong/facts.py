"""The lines that tell or correct a part of the position, in a real round of mahjong."""

import re

from analysis.coaching.mahjong.round import CALL, THROW, TileRound
from analysis.coaching.table.round import CHECK_YOUR_HAND, Fact, tell_out
from simcore.cards import JOKER, RACK_SIZE
from simcore.errors import InputError, quoted
from simcore.games.mahjong.state import PLAYERS
from simcore.limits import MAX_TURNS
from simcore.melds.fit import least_missing
from simcore.notation.cards import Cards, less
from simcore.notation.documents import require
from simcore.notation.position import Holding
from simcore.prose import counted, listed
from simcore.rules.lookup import read_board
from simcore.rules.text.words import normalized


def _board(now: TileRound, seat: int | None, text: str) -> None:
    """Whoever was thought to have that board no longer has a known one."""
    seat = now.mine(seat) if seat is None else seat
    if not (board := read_board(text, now.rules)):
        names = listed([each.name for each in now.rules.boards], joint="or")
        raise InputError(f"There is no board {quoted(text)}, but {names}.")
    number = now.rules.boards.index(board) + 1
    for player in now.position.seats:
        player.board = None if player.board == number else player.board
    now.position.seats[seat].board = number
    now.settle()
    now.note(seat, f"board {board.name if board.name.isalpha() else number}")


def _hand(now: TileRound, seat: int | None, text: str) -> None:
    """With seven tiles it stands for `get`, and with eight on my turn for the draw."""
    me, tiles, choice = now.mine(seat), now.read.cards(text), now.position.choice
    if now.tiles_to_pass and len(tiles) == RACK_SIZE:  # a pass that was begun is taken back
        now.own.hand, now.own.put_down = Holding.of((), RACK_SIZE), Holding()
    elif now.own.put_down and len(tiles) == RACK_SIZE:
        now.exchange(())
    elif len(tiles) > RACK_SIZE and choice != THROW and me == now.drawer:
        now.draw(now.mover(me), ())
    now.replace_hand(me, tiles, "tile")
    now.settle()
    now.note(me, f"hand {now.own.hand.text}")


def _get(now: TileRound, seat: int | None, text: str) -> None:
    me, tiles, due = now.mine(seat), now.read.cards(text), len(now.own.put_down)
    now.require_stage(now.position.choice not in (THROW, CALL) and not now.tiles_to_pass)
    require(len(tiles) == due, f"you get {counted(due, 'tile')}, and not {len(tiles)}")
    require(JOKER not in tiles, "no joker is ever passed")
    now.exchange(tiles)
    now.note(me, f"get {tiles.text}".strip())


def _show(now: TileRound, seat: int | None, text: str) -> None:
    """A board, the tiles, or both. It also tells of a call that was missed."""
    position = now.position
    seat = position.seat if seat is None else seat
    require(position.turn, "only whoever has called shows their tiles, and nobody has thrown yet")
    now.callers |= {seat}
    names = sorted((normalized(board.name, "board") for board in now.rules.boards), key=len)
    for name in [name for name in names if re.match(rf"{re.escape(name)}(?!\w)", text)][-1:]:
        _board(now, seat, name)
        text = text.removeprefix(name).lstrip(":, ")
    if text:
        tiles, hand = list(now.read.cards(text)), position.seats[seat].hand
        if len(tiles) == RACK_SIZE < hand.size and not less(position.thrown, hand):
            tiles += position.thrown  # which has just been called
        now.replace_hand(seat, tiles, "tile")
        now.settle()
        now.note(seat, f"show {Cards(sorted(tiles)).text}")


def _play(now: TileRound, seat: int | None, text: str) -> None:
    now.begin_play()
    now.note(None, "play")


def _draw(now: TileRound, seat: int | None, text: str) -> None:
    now.tell_draw(now.mover(seat), now.read.cards(text))


def _give_turn(now: TileRound, drawer: int, is_missed: bool) -> None:
    """Nothing is known of a hand whose turn was missed, nor of the tile that it threw."""
    position, seat = now.position, now.mover(None)
    if is_missed:
        position.turn = (position.turn or 0) + (position.choice == CALL)
        position.seats[seat].hand = Holding.of((), RACK_SIZE)
    now.wait_for(drawer)
    now.settle()
    now.is_over = position.turn == MAX_TURNS


def _missed(now: TileRound, seat: int | None, text: str) -> None:
    """The tiles of a rival who has called stay as they were last seen."""
    seat = now.mover(seat)
    shown = _last_seen(now, seat) if now.read.is_typed and seat != now.me else ()
    _give_turn(now, (seat + 1) % PLAYERS, is_missed=True)
    now.note(seat, "?")
    if shown:
        now.replace_hand(seat, shown, "tile")
        now.settle()
        now.note(seat, f"show {Cards(shown).text}")
        now.remarks += (f"Check the tiles that seat {seat} shows: one may have changed.",)


def _last_seen(now: TileRound, seat: int) -> list[int]:
    """A whole rack, or nothing. Of eight tiles, the one that it needs least is taken as thrown."""
    hand, rows = sorted(now.position.seats[seat].hand), now.rows(seat)
    if len(hand) <= RACK_SIZE:
        return hand if len(hand) == RACK_SIZE else []
    racks = [hand[:place] + hand[place + 1 :] for place in range(len(hand))]
    return racks[int(least_missing(racks, rows, now.rules).argmin()) if rows else 0]


def _catch_up(now: TileRound, seat: int | None, text: str) -> None:
    """It is recorded as the turns that were missed. My own tiles stay as they were told."""
    require(text, "say whose turn it is, as in: catch up to seat 1")
    seat = now.read.names.place(text)[0]
    while not now.is_over:
        due, has_drawn, hand = now.mover(None), now.position.choice == THROW, now.own.hand
        if due == seat and (due == now.me or not has_drawn):
            return
        _missed(now, due, "")
        if due == now.me and not (has_drawn or hand.unseen):
            now.tell_fact("hand", due, now.read.palette.shown(hand.text).lower())
            now.remarks += (CHECK_YOUR_HAND,)


def _top(now: TileRound, seat: int | None, text: str) -> None:
    """The tile that was just thrown, which may still be called."""
    position, tile = now.position, now.read.card(text)
    require(position.choice == CALL and position.turn, "no tile has just been thrown")
    position.dead, position.thrown = less(position.dead, position.thrown), Cards()
    now.require_unseen([tile])
    position.dead, position.thrown = Cards([*position.dead, tile]), Cards([tile])
    now.note(None, f"top {position.thrown.text}")


def _turn(now: TileRound, seat: int | None, text: str) -> None:
    require(seat is not None, "say whose, as in: seat 1's turn")
    _give_turn(now, seat or 0, is_missed=now.position.choice == THROW)
    now.note(None, f"seat {seat}'s turn")


FACTS = {
    "hand": Fact("(?:my )?hand(?: is)?", _hand),
    "board": Fact("(?:my )?board(?: is)?", _board),
    "get": Fact("gets?|got", _get),
    "play": Fact("play", _play),
    "draw": Fact("draws?|drew", _draw),  # which is no decision
    "show": Fact("shows?", _show),
    "turn": Fact("turn|to play", _turn),
    "catch up": Fact("catch up(?: to)?", _catch_up),
    "top": Fact("(?:the )?top(?: tile)?(?: is)?", _top),
    "missed": Fact(r"\?|missed", _missed),
    "out": Fact("(?:makes |has )?mahjong|wins", tell_out),
}
