"""The observation and the actions of mahjong."""

from simcore.cards import JOKER, JOKERS, NAMES, TILES
from simcore.encoding.fields import (
    Encoding,
    Field,
    Numbering,
    Writer,
    put,
    put_choice,
    put_counts,
    put_one,
    put_set,
)
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.choices import ASK_CALL, ASK_LUCKY, ASK_SWAP, CHOICES
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.state import LUCKY_TILES, PLAYERS, View, seat_after
from simcore.jit import kernel, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.queries import helpful, spare
from simcore.rules.model import Rules

CODES = JOKER + 1
_PLACES = PLAYERS * LUCKY_TILES


def encoding_of(rules: Rules, players: int) -> Encoding:
    tiles, seats = NAMES[:CODES], range(PLAYERS)
    observation = [
        Field(
            "choice",
            [tuple(choice.name for choice in CHOICES)],
            "1 for what the seat is asked, in the order of the actions",
        ),
        Field(
            "clock",
            [("round", "turn", "hidden", "pass")],
            "the round, the turns played in it, the hidden tiles, and how many seats away the "
            "current pass goes",
        ),
        Field("hand", [tiles], "the copies held of each tile"),
        Field("missing", [], "the fewest further tiles that complete a row"),
        Field("helpful", [tiles], "1 for each tile that would lower that"),
        Field("spare", [tiles], "1 for each tile held whose loss would not raise it"),
        Field("thrown", [tiles], "1 for the tile that it is asked to call"),
        Field("dead", [tiles], "the copies thrown and not called"),
        Field("unseen", [tiles], "the copies whose place the seat does not know"),
        Field("passed", [tiles], "the copies that it passed away and has not seen since"),
        Field("put_down", [tiles], "the copies that it has put face down"),
        Field(
            "seats",
            [seats, ("score", "lucky", "exposed", "started", "moved_last")],
            "for each seat: its score and its lucky tiles; 1 if it is exposed, started, had the "
            "last turn",
        ),
        Field(
            "boards",
            [seats, range(1, len(rules.boards) + 1)],
            "for each seat, 1 at its board, if this seat has seen it",
        ),
        Field("shown", [seats[1:], tiles], "for each rival, the copies in its exposed hand"),
        Field(
            "lucky",
            [seats, range(LUCKY_TILES)],
            "for each place of a lucky tile: the sum of 1 if this seat set the tile out, and 2 if "
            "it is the tile that this seat may swap now",
        ),
    ]
    actions = [
        Field("pass", [range(CODES)], "each tile"),
        Field("lucky", [range(1 + CODES)], "no more; then set out each tile"),
        Field(
            "swap",
            [range(1 + _PLACES - LUCKY_TILES)],
            "no swap; then for each rival each of its places",
        ),
        Field("throw", [range(CODES)], "each tile"),
        Field("call", [range(2)], "let go; call"),
    ]
    return Encoding(observation, actions, Numbering(), observe, action_of)


@kernel
def _put_seats(out: Writer, view: View, choice: int) -> None:
    table = view.table
    for step in range(PLAYERS):
        seat = seat_after(view.seat, step)
        put(out, table.seats[seat].score)
        put(out, table.seats[seat].set_out)
        put(out, table.seats[seat].exposed)
        put(out, seat == table.starter)
        put(out, seat == table.seat)
    for step in range(PLAYERS):
        put_one(out, view.boards[seat_after(view.seat, step)], len(table.rules.boards))
    for step in range(1, PLAYERS):
        put_counts(out, table.seats[seat_after(view.seat, step)].shown, CODES)
    for order in range(_PLACES):
        place = (view.seat * LUCKY_TILES + order) % _PLACES
        is_out = place % LUCKY_TILES < table.seats[place // LUCKY_TILES].set_out
        is_asked = choice == ASK_SWAP and place == table.lucky_place
        put(out, (is_out and table.lucky_owner[place] == view.seat) + 2 * is_asked)


@kernel
def observe(view: View, out: Writer, numbering: Numbering, choice: int) -> int:
    table, hand, unseen = view.table, view.hand, scratch(Counts)
    put_choice(out, choice, numbering)
    put(out, table.round)
    put(out, table.turn)
    put(out, table.hidden)
    put(out, table.passing)
    put_counts(out, hand.count, CODES)
    put(out, hand.missing)
    put_set(out, helpful(hand, TILES | JOKERS), CODES)
    put_set(out, spare(hand, TILES), CODES)
    put_one(out, table.thrown if choice == ASK_CALL else -1, CODES)
    put_counts(out, table.dead, CODES)
    count_unseen(unseen.of, view)
    put_counts(out, unseen.of, CODES)
    put_counts(out, view.passed, CODES)
    put_counts(out, view.put_down, CODES)
    _put_seats(out, view, choice)
    return out.place


@kernel
def action_of(view: View, numbering: Numbering, choice: int, move: int, place: int) -> int:
    if choice == ASK_SWAP and move != NO_MOVE:
        return 1 + (move - (view.seat + 1) * LUCKY_TILES) % _PLACES
    return move + (choice == ASK_LUCKY or choice == ASK_SWAP)
