"""What a real round of mahjong asks for next, in words and in buttons."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.coaching.mahjong.round import CALL, LUCKY, PASS, SWAP, THROW, TileRound
from analysis.coaching.mahjong.words import goals_to_ask
from analysis.coaching.taps import CatchUp, Tap, at_seat, correction_taps, lying, on_group
from simcore.cards import JOKER, RACK_SIZE
from simcore.games.mahjong.state import PLAYERS
from simcore.prose import capitalized, counted
from simcore.rules.model import Rules


def help_for(rules: Rules) -> str:
    return (
        "To keep the score, end each round with the winner's points, as in: end Bo 20; or with end "
        "alone. To follow a round, begin with board and its name, and hand and your tiles. For "
        "advice on the passes, tell each: pass R1 R2 G5, get B1 B2 B3; then set out R1 or keep, "
        "and get. Or tell your hand once they are over.\nA tile alone, R7, says that the next "
        "player drew and threw it. For yourself, and for a player whose tiles show, give the tile "
        "drawn and then the one thrown. The rest: Bo calls, Bo shows Garden R1 R1 …\nIf you lose "
        "track: ? for a turn that you missed, catch up to Bo, Bo board River."
    )


def _may_be_called(now: TileRound) -> bool:
    return bool(now.position.thrown) and JOKER not in now.position.thrown


def prompt(now: TileRound) -> str:
    position = now.position
    if now.is_over:
        return "That is mahjong. Type end." if now.out is not None else "Type end."
    if not now.told:
        return "Type end when the round is over. To follow it, type board and hand."
    if position.choice == THROW:
        return f"seat {position.seat} to throw."
    if now.tiles_to_pass:
        to = (position.seat + position.passing) % PLAYERS
        return f"Pass {counted(now.tiles_to_pass, 'tile')} to seat {to}, or tell the first turn."
    if position.choice == LUCKY:
        return "Type set out and up to three tiles, or keep."
    if now.own.put_down:
        return "Type get and the tiles that you pick up."
    return f"seat {now.drawer} to draw{', unless somebody calls' if position.thrown else ''}."


def why_no_advice(now: TileRound) -> str:
    position = now.position
    if not now.is_over and (now.own.hand.unseen or not now.own.board):
        return "First enter your board and your tiles, as in: board Garden; hand R1 R1 G5 …"
    is_pending = {
        LUCKY: True,
        SWAP: now.has_swap,
        CALL: _may_be_called(now) and position.player != now.me,
        THROW: position.seat == now.me,
    }
    has_choice = is_pending.get(position.choice, now.tiles_to_pass) and not now.is_over
    return "" if has_choice else f"You have nothing to decide now. {capitalized(prompt(now))}"


def taps(now: TileRound) -> Iterator[Tap]:
    position = now.position
    if now.me is not None and not now.own.board:
        yield Tap("your board", "board", picks=1, among=goals_to_ask(now.rules)[0], is_due=True)
        return
    yield from correction_taps(position, now.me)
    yield from (replace(tap, is_correction=True) for tap in _table_corrections(now))
    if now.tiles_to_pass or position.choice == LUCKY:
        yield Tap("leave out the passes: your hand after them", "play; hand", picks=RACK_SIZE)
    elif now.own.put_down:
        giver = f" from seat {(position.seat - position.passing) % PLAYERS}"
        label = "you get" + giver * (position.choice == PASS)
        yield Tap(label, "get", picks=len(now.own.put_down), is_due=True)
    elif position.choice != THROW:
        yield from _taps_between_turns(now, now.drawer)
    elif (seat := position.seat) != now.me:
        yield Tap(f"seat {seat} throws", "throw", picks=1, is_due=True)
        if seat in now.callers and not position.seats[seat].exposed:
            yield from _showing_taps(now, seat)


def _showing_taps(now: TileRound, seat: int) -> Iterator[Tap]:
    seats, boards = now.position.seats, now.rules.boards
    for board in list(filter(None, [seats[seat].board])) or now.free_boards():
        label = f"shows {boards[board - 1].name}, with eight tiles"
        yield Tap(label, f"seat {seat} board {board}; seat {seat} shows", picks=RACK_SIZE + 1)


def _taps_between_turns(now: TileRound, seat: int) -> Iterator[Tap]:
    if seat == now.me:
        yield Tap("you draw", "draw", picks=1, is_due=True)
    elif now.position.seats[seat].exposed:
        yield Tap(f"seat {seat} draws, then throws", "d", picks=2, is_due=True)
    else:
        yield Tap(f"seat {seat} draws, and throws", "throw", picks=1, is_due=True)
    for other in range(PLAYERS) if _may_be_called(now) else ():
        if other not in (now.me, now.position.player):
            yield Tap(f"seat {other} calls", f"seat {other} calls")
    if seat != now.me:
        yield Tap("missed it", "?")


def _table_corrections(now: TileRound) -> Iterator[Tap]:
    position, boards = now.position, goals_to_ask(now.rules)[0]
    for tile in position.thrown if position.choice == CALL else ():
        yield Tap("correct the thrown tile", "top", lying(tile), False, picks=1)
    for seat, player in enumerate(position.seats):
        who, is_mine = f"seat {seat}", seat == now.me
        free = {n: name for n, name in boards.items() if is_mine or int(n) != now.own.board}
        yield Tap(f"{who}'s board", f"{who} board", at_seat(seat), picks=1, among=free)
        if position.turn and player.board and not is_mine:
            label, hand = f"the tiles that {who} shows", player.hand
            tap = Tap(label, f"{who} shows", at_seat(seat), picks=hand.size, picked=hand.text)
            yield tap
            if player.exposed:
                yield replace(tap, spot=on_group(seat, 0), is_shown=False)


def catch_up(now: TileRound) -> CatchUp | None:
    if now.position.choice not in (THROW, CALL):
        return None
    seat = now.position.seat
    due = (seat + (seat != now.me)) % PLAYERS if now.position.choice == THROW else now.drawer
    return CatchUp(list(range(PLAYERS)), due, "The tile that was just thrown", "", 1, {})
