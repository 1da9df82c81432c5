"""What a mahjong board makes of a hand."""

from .cards import JOKER
from .conventions import FIRST_ROW
from .row_search import brute_missing_row, fills_row
from .rows import parse_row


class Board:
    def __init__(self, board):
        rows = list(enumerate(board["rows"], FIRST_ROW))
        self.rows = {number: row["row"] for number, row in rows}
        self.points = {number: row["points"] for number, row in rows}
        self.groups = [group for row in self.rows.values() for group in parse_row(row)]

    def missing(self, tiles):
        return min(brute_missing_row(tiles, row) for row in self.rows.values())

    def best_rows(self, eight_tiles):
        """The numbers of the rows worth most among those that the tiles fill."""
        filled = [number for number, row in self.rows.items() if fills_row(eight_tiles, row)]
        most = max((self.points[number] for number in filled), default=None)
        return [number for number in filled if self.points[number] == most]

    def accepts(self, tile):
        return any(tile in group.accepts for group in self.groups)

    def call_priority(self, hand, tile):
        """1 for a call that makes mahjong, 2 for one that fills a group, else 3."""
        tiles = [*hand, tile]
        if self.best_rows(tiles):
            return 1
        for group in self.groups:
            jokers = tiles.count(JOKER) if group.jokers_allowed else 0
            if tile in group.accepts and 2 <= group.size <= tiles.count(tile) + jokers:
                return 2
        return 3
