"""From a record, or a file of either kind, to its `Game`."""

from collections.abc import Iterator

from simcore.notation.documents import Data, at_place, read_document, require
from simcore.notation.moves import Move
from simcore.notation.records import GameRecord, TableRecord, record_in
from simcore.rules.model import Rules
from simcore.rules.text.files import read_text_file
from simcore.simulation.game import Game


def first_position(record: GameRecord) -> Game:
    return Game(record.rules, len(record.players), record.seed, record.number)


def moves_in(record: GameRecord, game: Game) -> Iterator[Move]:
    """Each in turn, for the caller to play on the first position."""
    for count, (seat, text) in enumerate(record.moves, 1):
        with at_place(f"Move {count} of that game cannot be played"):
            require(game.seat in (None, seat), f"seat {game.seat} is to move, and not seat {seat}")
            move = game.legal_move(text)
        yield move


def read_game(path: object) -> Game | TableRecord:
    """From a position, or a record as far as it goes. That of a real table makes no whole game."""

    def build(data: Data, rules: Rules) -> Game | TableRecord:
        if not {"moves", "lines"} & data.keys():
            return Game._from_data(data, rules)
        if isinstance(record := record_in(data, rules), TableRecord):
            return record
        game = first_position(record)
        for move in moves_in(record, game):
            game.play(move)
        return game

    return read_document(read_text_file(str(path), "position"), "position", build)
