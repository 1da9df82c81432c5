"""A game record: the seed and every move, from which the game is played again exactly."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import tomlkit

from simcore.errors import InputError, quoted
from simcore.limits import MAX_SEED
from simcore.play import position_text
from simcore.play.documents import document_text, read_document, rules_table
from simcore.play.game import Game
from simcore.play.moves import Move, find_move
from simcore.play.position import Fields
from simcore.prose import printable
from simcore.rules.loader import parse_toml
from simcore.rules.model import Rules
from simcore.rules.text.files import read_text_file
from simcore.rules.validation import key_form

FORMAT_VERSION = 1
_TURN = re.compile(r"\s*seat\s*([0-9])\s*:(.*)", re.IGNORECASE | re.DOTALL)


@dataclass
class GameRecord:
    rules: Rules
    seed: int
    players: list[str]  # who sat in each seat
    moves: list[tuple[int, str]] = field(default_factory=list)  # each with its seat
    number: int = 0  # of the deal
    source: str = field(default="", compare=False)  # the text that it was read from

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

    def last_position(self) -> Game:
        game = self.new_game()
        for move in self.steps(game):
            game.play(move)
        return game

    def to_text(self) -> str:
        """Of a record that was read, only the moves are written anew."""
        by_seat = itertools.groupby(self.moves, lambda move: move[0])
        turns = [f"seat {seat}: {'; '.join(text for _, text in run)}" for seat, run in by_seat]
        if self.source:
            return _with_turns(self.source, turns)
        document = {"format": FORMAT_VERSION, "seed": self.seed, "players": self.players}
        document |= {"moves": tomlkit.item(turns).multiline(True), "rules": rules_table(self.rules)}
        return document_text("A meldlab game; docs/playing.md explains it.", self.rules, document)


def _with_turns(source: str, turns: list[str]) -> str:
    document = parse_toml(source, tomlkit.loads)
    listed = next(value for key, value in document.items() if key_form(key) == "moves")
    while len(listed) > len(turns):
        listed.pop()
    for place, turn in enumerate(turns):
        if place == len(listed):
            listed.multiline(True).append(turn)
        elif listed[place] != turn:
            listed[place] = turn
    return tomlkit.dumps(document)


def read_record(path: object) -> GameRecord:
    text = read_text_file(str(path), "game")
    record = read_document(text, "game", FORMAT_VERSION, _restored)
    record.source = text
    return record


def read_game(path: object) -> Game:
    """From a position, or from a record as far as it goes."""

    def build(fields: Fields, rules: Rules) -> Game:
        if fields.has("moves"):
            return _restored(fields, rules).last_position()
        return Game._at(position_text.restored(fields, rules))

    return read_document(read_text_file(str(path), "position"), "position", FORMAT_VERSION, build)


def _restored(fields: Fields, rules: Rules) -> GameRecord:
    fields.require(fields.has("moves"), "it has no 'moves', as a file from `play --out` has")
    players = list(map(printable, fields.items("players")))
    fields.require(players, "it names no 'players'")
    record = GameRecord(rules, fields.number("seed", 0, MAX_SEED), players)
    rules.read_players(len(players))
    for turn in fields.items("moves"):
        found = _TURN.fullmatch(str(turn))
        fields.require(found, f"write {quoted(turn)} like 'seat 1: draw; discard R7'")
        assert found
        record.moves += [
            (int(found[1]), text.strip()) for text in found[2].split(";") if text.strip()
        ]
    return record
