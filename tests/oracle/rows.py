"""What the text of a mahjong row means."""

from functools import cache
from typing import NamedTuple

from .cards import JOKER, TILES

COLOR_WORDS = {"red": "R", "green": "G", "blue": "B"}


class RowGroup(NamedTuple):
    size: int
    accepts: frozenset  # the group is filled by copies of any one of these
    jokers_allowed: bool


@cache
def parse_row(text):
    return tuple(_parse_group(part) for part in text.split(" + "))


@cache
def tiles_of_use(text):
    """Every tile that some space of the row accepts."""
    groups = parse_row(text)
    jokers = [JOKER] if any(group.jokers_allowed for group in groups) else []
    return frozenset(jokers).union(*(group.accepts for group in groups))


def _parse_group(text):
    size, words = text.removesuffix("*").split(" x ")
    tiles = TILES
    for word in words.split():
        if word in COLOR_WORDS:
            tiles = [tile for tile in tiles if tile[0] == COLOR_WORDS[word]]
        else:
            face = "D" if word == "dragon" else word
            tiles = [tile for tile in tiles if tile[1] == face]
    if not tiles:
        raise ValueError(f"no tile fills {text!r}")
    return RowGroup(int(size), frozenset(tiles), text.endswith("*"))
