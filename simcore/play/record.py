"""A game record: the seed and every move, from which the game is played again exactly."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import tomlkit

from simcore.errors import InputError, quoted
from simcore.limits import MAX_SEED
from simcore.play.documents import document_text, read_document, rules_table
from simcore.play.game import Game
from simcore.play.moves import Move, find_move
from simcore.play.position import Fields
from simcore.rules.model import Rules
from simcore.rules.text.files import read_text_file

FORMAT_VERSION = 1
_TURN = re.compile(r"\s*seat\s*([0-9])\s*:(.*)", re.IGNORECASE | re.DOTALL)


@dataclass
class GameRecord:
    rules: Rules
    seed: int
    players: list[str]  # who sat in each seat
    moves: list[tuple[int, str]] = field(default_factory=list)  # each with its seat
    number: int = 0  # of the deal

    def new_game(self) -> Game:
        return Game(self.rules, len(self.players), self.seed, self.number)

    def steps(self, game: Game) -> Iterator[Move]:
        """Each move in turn, for the caller to play on a new game."""
        for count, (seat, text) in enumerate(self.moves, 1):
            try:
                if not game.over and game.seat != seat:
                    raise InputError(f"Seat {game.seat} is to move, and not seat {seat}.")
                legal = game.legal_moves()
                move = legal[legal.index(text)] if text in legal else find_move(text, legal, seat)  # type: ignore[arg-type]
            except InputError as error:
                raise InputError(f"Move {count} of that game cannot be played. {error}") from None
            yield move

    def to_text(self) -> str:
        by_seat = itertools.groupby(self.moves, lambda move: move[0])
        turns = [f"seat {seat}: {'; '.join(text for _, text in run)}" for seat, run in by_seat]
        document = {"format": FORMAT_VERSION, "seed": self.seed, "players": self.players}
        document |= {"moves": tomlkit.item(turns).multiline(True), "rules": rules_table(self.rules)}
        return document_text("A meldlab game; docs/playing.md explains it.", self.rules, document)


def read_record(path: object) -> GameRecord:
    return read_document(read_text_file(str(path), "game"), "game", FORMAT_VERSION, _restored)


def _restored(fields: Fields, rules: Rules) -> GameRecord:
    fields.require(fields.has("moves"), "it has no 'moves', as a file from `play --out` has")
    record = GameRecord(
        rules, fields.number("seed", 0, MAX_SEED), [*map(str, fields.items("players"))]
    )
    rules.read_players(len(record.players))
    for turn in fields.items("moves"):
        found = _TURN.fullmatch(str(turn))
        fields.require(found, f"write {quoted(turn)} like 'seat 1: draw; discard R7'")
        assert found
        record.moves += [
            (int(found[1]), text.strip()) for text in found[2].split(";") if text.strip()
        ]
    return record
