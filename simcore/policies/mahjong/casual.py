"""`casual`: a person who knows the rules and no more, but for the tips that they follow."""

from simcore.cards import DRAGONS, TILES
from simcore.engine.streams import pick
from simcore.engine.view import NO_MOVE
from simcore.games.mahjong.hidden import count_unseen
from simcore.games.mahjong.state import PLAYERS, View
from simcore.jit import each, kernel, scratch
from simcore.melds.card_lists import Counts
from simcore.melds.hand import Hand
from simcore.melds.queries import helpful, helps, spare
from simcore.policies.mahjong import greedy, tips
from simcore.policies.tips import aimed_by_value, fewest, follows, rather


@kernel
def _as_aimed(view: View, sketch: Hand) -> Hand:
    return aimed_by_value(sketch, view.hand) if follows(view, tips.AIM) else view.hand


@kernel
def _spare_tile(view: View) -> int:
    """NO_MOVE if it needs them all."""
    table, left, doubled, winning = view.table, scratch(Counts), 0, 0
    tiles = spare(_as_aimed(view, scratch(Hand)), TILES)
    count_unseen(left.of, view)
    for tile in each(tiles):
        doubled |= (view.hand.count[tile] > 1) << tile
        left.of[tile] += view.hand.count[tile]
    for seat in range(PLAYERS * follows(view, tips.SAFE)):
        if seat != view.seat and table.seats[seat].exposed and table.seats[seat].hand.missing == 1:
            winning |= helpful(table.seats[seat].hand, tiles)
    tiles = rather(view, tips.SAFE, tiles, ~winning)
    tiles = rather(view, tips.KEEP_PAIRS, tiles, ~doubled)
    tiles = rather(view, tips.COUNT, tiles, fewest(left.of, tiles))
    tiles = rather(view, tips.KEEP_DRAGONS, tiles, ~DRAGONS)
    return pick(view.stream, tiles) if tiles else NO_MOVE


@kernel
def pass_(view: View) -> int:
    """Any tile that it does not need."""
    tile = _spare_tile(view)
    return tile if tile != NO_MOVE else greedy.pass_(view)


@kernel
def lucky(view: View) -> int:
    """Set out no tile."""
    return _spare_tile(view) if follows(view, tips.LUCKY) else NO_MOVE


@kernel
def throw(view: View) -> int:
    """Any tile that it does not need."""
    tile = _spare_tile(view)
    return tile if tile != NO_MOVE else greedy.throw(view)


@kernel
def call(view: View) -> int:
    """Whenever the tile is one that it lacks."""
    tile, hand = view.table.thrown, _as_aimed(view, scratch(Hand))
    if view.hand.missing == 1 and helps(view.hand, tile):
        return 1
    is_early = hand.missing > 3 and follows(view, tips.CALL_LATE)
    return int(helps(hand, tile) and not (is_early or follows(view, tips.CONCEALED)))
