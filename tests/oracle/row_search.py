"""How far a hand is from a mahjong row, by trying every way to fill each group in turn."""

from functools import lru_cache

from .cards import JOKER, without
from .rows import parse_row, tiles_of_use


def brute_missing_row(tiles, row):
    """The fewest further tiles, of any kind, that complete the row."""
    of_use = tiles_of_use(row)
    return _fewest_empty(parse_row(row), tuple(sorted(tile for tile in tiles if tile in of_use)))


def fills_row(eight_tiles, row):
    # A row has eight spaces, so one useless tile settles it without a search.
    return tiles_of_use(row).issuperset(eight_tiles) and brute_missing_row(eight_tiles, row) == 0


@lru_cache(maxsize=200_000)
def _fewest_empty(groups, tiles):
    if not groups:
        return 0
    return min(
        groups[0].size - len(placed) + _fewest_empty(groups[1:], tuple(without(tiles, *placed)))
        for placed in _fillings(groups[0], tiles)
    )


def _fillings(group, tiles):
    """Every choice of tiles to put in the group, full or not."""
    alike = [[]]
    for tile in group.accepts.intersection(tiles):
        alike += [[tile] * copies for copies in range(1, min(tiles.count(tile), group.size) + 1)]
    jokers = tiles.count(JOKER) if group.jokers_allowed else 0
    for placed in alike:
        for count in range(min(jokers, group.size - len(placed)) + 1):
            yield placed + [JOKER] * count
