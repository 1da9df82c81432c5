"""The method for a whole mahjong board at once.

Each case of each row (see by_cases.py) is one byte of a vector, and each of its eight spaces one
bit. A tally counts the held tiles that could fill each space. The tracks of the single rows are
left stale until somebody asks about one.
"""

from simcore.cards import JOKER
from simcore.jit import Int8, Span, Struct, each, highest, kernel, overlay
from simcore.jit.byte_lanes import (
    add_bytes,
    count_by_byte,
    in_each_byte,
    least_byte,
    subtract_bytes,
    zero_bytes,
)
from simcore.jit.layout_sets import (
    LayoutSet,
    Tally,
    any_layout,
    count_down,
    count_up,
    exactly,
    no_counts,
)
from simcore.limits import MAX_COPIES
from simcore.melds.goal_tables import SpaceTable
from simcore.melds.hand import Hand, Track, room_after_tracks

COPY_ROOM = MAX_COPIES + 2  # in `uses`: none, each copy, and one too many


class _Spaces(Struct):
    fillers: Tally
    best: LayoutSet  # the cases that are just `missing` tiles away, as whole bytes
    wanted: LayoutSet  # their empty spaces that no joker in hand will fill
    tight: LayoutSet  # the spaces that no joker could take over


@kernel
def _spaces(hand: Hand) -> _Spaces:
    return overlay(_Spaces, room_after_tracks(hand))


@kernel
def _use(table: SpaceTable, tile: int, copy_number: int) -> LayoutSet:
    """The spaces that the nth copy of a tile can fill."""
    return table.uses[tile * COPY_ROOM + min(copy_number, COPY_ROOM - 1)].layouts


@kernel
def _settle(hand: Hand, table: SpaceTable, fillers: Tally) -> int:
    spaces, empty, jokers = _spaces(hand), exactly(fillers, 0), in_each_byte(hand.count[JOKER])
    loose = count_by_byte(empty & ~table.strict)
    unfilled = subtract_bytes(loose, jokers)
    missing = add_bytes(count_by_byte(empty & table.strict), unfilled) | table.unused
    fewest = least_byte(missing)
    spaces.fillers, spaces.best = fillers, zero_bytes(subtract_bytes(missing, in_each_byte(fewest)))
    spaces.wanted = spaces.best & empty & (table.strict | ~zero_bytes(unfilled))
    spaces.tight = table.strict | zero_bytes(subtract_bytes(jokers, loose))
    return fewest


@kernel
def begin(hand: Hand, track: Track, tiles: Span[Int8]) -> int:
    table, fillers, hand.gained = hand.board, no_counts(), -1
    for place in range(len(tiles)):
        copies = 1
        for earlier in range(place):
            copies += tiles[earlier] == tiles[place]
        fillers = count_up(fillers, _use(table, tiles[place], copies))
    return _settle(hand, table, fillers)


@kernel
def follow(hand: Hand, track: Track, tile: int, change: int) -> int:
    table, fillers = hand.board, _spaces(hand).fillers
    if change > 0:
        hand.gained |= 1 << tile
        return _settle(hand, table, count_up(fillers, _use(table, tile, hand.count[tile])))
    hand.lost |= 1 << tile
    return _settle(hand, table, count_down(fillers, _use(table, tile, hand.count[tile] + 1)))


@kernel
def helpful(hand: Hand, track: Track, tiles: int, further: int) -> int:
    table, wanted, found = hand.board, _spaces(hand).wanted, 0
    for tile in each(tiles):
        use = ~table.strict if tile == JOKER else _use(table, tile, hand.count[tile] + 1)
        found |= any_layout(wanted & use) << tile
    return found


@kernel
def spare(hand: Hand, track: Track, tiles: int, highest_only: int) -> int:
    table, spaces, found = hand.board, _spaces(hand), 0
    needed = exactly(spaces.fillers, 1) & spaces.tight
    while tiles and not (found and highest_only):
        tile = highest(tiles)
        if tile == JOKER:
            unmoved = ~spaces.tight
        else:
            unmoved = zero_bytes(needed & _use(table, tile, hand.count[tile]))
        found, tiles = found | any_layout(spaces.best & unmoved) << tile, tiles ^ 1 << tile
    return found
