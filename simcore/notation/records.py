"""A game record: the seed and every move, from which the game is played again exactly."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

import msgspec
import tomlkit

from simcore.errors import InputError, quoted
from simcore.limits import MAX_SEED
from simcore.notation.documents import (
    Data,
    Shape,
    document_text,
    read_document,
    require,
    rules_table,
    shaped,
)
from simcore.prose import printable
from simcore.rules.model import Rules
from simcore.rules.text.files import parse_toml, read_text_file
from simcore.rules.validation import key_form

RECORD_FORMAT = 1
_TURN = re.compile(r"\s*seat\s*([0-9])\s*:(.*)", re.IGNORECASE | re.DOTALL)


class _RecordFile(Shape):
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    players: Annotated[list[str], msgspec.Meta(min_length=1)]
    moves: list[str]


@dataclass(frozen=True)
class GameRecord:
    rules: Rules
    seed: int
    players: list[str]  # who sat in each seat
    moves: Sequence[tuple[int, str]] = ()  # each with its seat
    number: int = 0  # of the deal
    source: str = field(default="", compare=False)  # the text that it was read from

    def to_text(self) -> str:
        """Of a record that was read, only the moves are written anew."""
        by_seat = itertools.groupby(self.moves, lambda move: move[0])
        turns = [f"seat {seat}: {'; '.join(text for _, text in run)}" for seat, run in by_seat]
        if self.source:
            return _with_turns(self.source, turns)
        document = {"format": RECORD_FORMAT, "seed": self.seed, "players": self.players}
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


def read_game_record(path: object) -> GameRecord:
    text = read_text_file(str(path), "game")
    return replace(read_document(text, "game", RECORD_FORMAT, record_in), source=text)


def record_in(data: Data, rules: Rules) -> GameRecord:
    require("moves" in data, "it has no 'moves', as a file from `play --out` has")
    file, moves = shaped(data, _RecordFile), list[tuple[int, str]]()
    rules.read_players(len(file.players))
    for turn in file.moves:
        if not (found := _TURN.fullmatch(turn)):
            raise InputError(f"Write {quoted(turn)} like 'seat 1: draw; discard R7'.")
        moves += [(int(found[1]), text.strip()) for text in found[2].split(";") if text.strip()]
    return GameRecord(rules, file.seed, list(map(printable, file.players)), moves)
