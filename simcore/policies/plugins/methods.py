"""All that a plug-in can ask its view. Each kernel is a method; docs/own-policy.md lists them.

Every argument is checked, and nothing here changes the game.
"""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.cards import CODES, NAMES, NATURALS, TILES
from simcore.engine import streams
from simcore.engine.faces import contains
from simcore.engine.seat import NO_MOVE, Seat
from simcore.games.hands import View
from simcore.games.mahjong import hidden as tile_hidden
from simcore.games.mahjong import legal as tile_legal
from simcore.games.mahjong import state as mahjong
from simcore.games.rummy import hidden as card_hidden
from simcore.games.rummy import legal, melds
from simcore.games.rummy import state as rummy
from simcore.jit import call, kernel, present, scratch
from simcore.melds import layouts, queries
from simcore.melds.card_lists import Counts
from simcore.melds.goal_tables import goal_of

Members = Annotated[int, "a set, which a plug-in sees as a collection"]

RUMMY_METHODS: dict[str, Callable[..., Any]] = {}
MAHJONG_METHODS: dict[str, Callable[..., Any]] = {}


def _method(*tables: dict[str, Callable[..., Any]], name: str = "") -> Callable[[Any], Any]:
    def register(function: Callable[..., Any]) -> Any:
        compiled = kernel(function)
        for table in tables:
            table[name or function.__name__] = compiled
        return compiled

    return register


_in_all = _method(RUMMY_METHODS, MAHJONG_METHODS)
_in_rummy, _in_mahjong = _method(RUMMY_METHODS), _method(MAHJONG_METHODS)


@kernel
def _card(card: int) -> int:
    if not 0 <= card < CODES - 1:
        raise ValueError("a view was asked about something that is no card")
    return card


@kernel
def _player(view: View, seat: int) -> Any:
    if not 0 <= seat < view.table.players:
        raise ValueError("a view was asked about a seat that does not exist")
    return view.table.seats[seat]


@kernel
def _check_laying(view: rummy.View) -> None:
    if view.choice != rummy.ASK_LAY:
        raise ValueError("layouts exist only in the choice 'lay'")


@_in_all
def seat(view: Seat) -> int:
    return view.seat


@_in_all
def turn(view: View) -> int:
    return int(view.table.turn)


@_in_all
def hidden(view: View) -> int:
    return int(view.table.hidden)


@_in_all
def score(view: View, seat: int) -> int:
    return int(_player(view, seat).score)


@_in_all
def hand(view: View) -> Members:
    return view.hand.held


@_in_all
def count(view: View, card: int) -> int:
    return view.hand.count[_card(card)]


@_in_all
def missing(view: View) -> int:
    return view.hand.missing


@_in_all
def missing_with(view: View, card: int) -> int:
    return view.hand.missing - (view.hand.missing > 0 and queries.helps(view.hand, _card(card)))


@_in_all
def missing_without(view: View, card: int) -> int:
    if not contains(view.hand.held, card):
        raise ValueError("missing_without was asked about a card that is not in the hand")
    return view.hand.missing + 1 - queries.can_spare(view.hand, card)


@_in_all
def helpful(view: View) -> Members:
    return queries.helpful(view.hand, present(view.table.rules.stock.copies))


@_in_all
def spare(view: View) -> Members:
    return queries.spare(view.hand, NATURALS | TILES)


@_in_all
def roll(view: Seat, sides: int) -> int:
    if not 0 < sides <= 1 << 31:
        raise ValueError("roll takes 1 to 2**31 sides")
    return streams.roll(view.stream, sides)


@_in_all
def inherited(view: Seat) -> int:
    view.inheriting = True
    move = call(view.policy.inherited[view.choice], view)
    view.inheriting = False
    return move


@_method(RUMMY_METHODS, name="unseen")
def _unseen_cards(view: rummy.View, card: int) -> int:
    unseen = scratch(Counts)
    card_hidden.count_unseen(unseen.of, view)
    return unseen.of[_card(card)]


@_in_rummy
def rivals(view: rummy.View) -> Members:
    return view.table.playing ^ 1 << view.seat


@_in_rummy
def next_seat(view: rummy.View) -> int:
    return view.me.next


@_in_rummy
def phase(view: rummy.View, seat: int) -> int:
    return min(int(_player(view, seat).phase) + 1, view.table.rules.phases)


@_in_rummy
def has_laid(view: rummy.View, seat: int) -> bool:
    return bool(_player(view, seat).laid)


@_in_rummy
def hand_size(view: rummy.View, seat: int) -> int:
    return view.hand.size if seat == view.seat else int(_player(view, seat).size)


@_in_rummy
def taken_by(view: rummy.View, seat: int) -> Members:
    return int(_player(view, seat).taken)


@_in_rummy
def refused_by(view: rummy.View, seat: int) -> Members:
    return int(_player(view, seat).refused)


@_in_rummy
def points(view: rummy.View, card: int) -> int:
    return view.table.rules.points[_card(card)]


@_in_rummy
def offers(view: rummy.View) -> Members:
    return view.table.offers * (view.choice == rummy.ASK_TAKE or view.table.rules.boneyard)


@_in_rummy
def can_draw(view: rummy.View) -> bool:
    return legal.can_draw(view.table)


@_in_rummy
def skippable(view: rummy.View) -> Members:
    return legal.skippable(view)


@_in_rummy
def wanted(view: rummy.View) -> Members:
    return view.table.wanted


@_in_rummy
def groups_for(view: rummy.View, card: int) -> Members:
    groups = 0
    for index in range(view.table.meld_count):
        groups |= (view.table.melds[index].wants >> _card(card) & 1) << index
    return groups


@_in_rummy
def hit(view: rummy.View, card: int, group: int, low_end: bool) -> int:
    return melds.hit_move(_card(card), group, low_end != 0)


@_in_rummy
def next_layout(view: rummy.View, after: int) -> int:
    _check_laying(view)
    return layouts.next_of_any_goal(view.hand, after)


@_in_rummy
def phase_of(view: rummy.View, layout: int) -> int:
    return goal_of(layout) + 1


@_method(MAHJONG_METHODS, name="unseen")
def _unseen_tiles(view: mahjong.View, tile: int) -> int:
    unseen = scratch(Counts)
    tile_hidden.count_unseen(unseen.of, view)
    return unseen.of[_card(tile)]


@_in_mahjong
def thrown(view: mahjong.View) -> int:
    return view.table.thrown


@_in_mahjong
def board(view: mahjong.View, seat: int) -> int:
    _player(view, seat)
    return view.boards[seat] + 1 if view.boards[seat] != mahjong.UNKNOWN else -1


@_in_mahjong
def shown(view: mahjong.View, seat: int, tile: int) -> int:
    return int(_player(view, seat).shown[_card(tile)])


@_in_mahjong
def swap_places(view: mahjong.View) -> Members:
    return tile_legal.swap_places(view.table, view.seat)


def answer_in_words(choice: str, answer: int) -> str:
    """What a plug-in returned, as its author would have written it."""
    is_card = choice in ("take", "discard", "pass", "lucky", "throw") and 0 <= answer < len(NAMES)
    return NAMES[answer] if is_card else "NO_MOVE" if answer == NO_MOVE else str(answer)
