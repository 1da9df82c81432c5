"""A record is a list of what was seen, in the words of moves.

Of a game against bots that is the seed and every move, and of a real table what one seat told.
"""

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

_TURN = re.compile(r"\s*seat\s*([0-9])\s*:(.*)", re.IGNORECASE | re.DOTALL)
RECORD_FORMAT = 1


class _GameFile(Shape):
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    players: Annotated[list[str], msgspec.Meta(min_length=1)]
    moves: list[str]


class _TableFile(Shape):
    names: list[str]
    lines: list[str]
    me: str = ""


@dataclass(frozen=True)
class GameRecord:
    rules: Rules
    seed: int
    players: list[str]  # who sat in each seat
    moves: Sequence[tuple[int, str]] = ()  # each with its seat
    number: int = 0  # of the deal
    source: str = field(default="", compare=False)  # the text that it was read from

    def writer(self) -> "Writer":
        keys = {"seed": self.seed, "players": self.players, "moves": []}
        return Writer(self.source or _blank("game", keys, self.rules), "moves")

    @property
    def lines(self) -> list[str]:
        by_seat = itertools.groupby(self.moves, lambda move: move[0])
        return [f"seat {seat}: {'; '.join(text for _, text in run)}" for seat, run in by_seat]


@dataclass(frozen=True)
class TableRecord:
    rules: Rules
    names: list[str]
    me: str = ""
    lines: Sequence[str] = ()
    source: str = field(default="", compare=False)

    def writer(self) -> "Writer":
        keys = {"names": self.names, "me": self.me, "lines": []}
        return Writer(self.source or _blank("table", keys, self.rules), "lines")


def _blank(what: str, keys: Data, rules: Rules) -> str:
    document = {"format": RECORD_FORMAT} | keys | {"rules": rules_table(rules)}
    return document_text(f"A meldlab {what}; docs/playing.md explains it.", rules, document)


class Writer:
    """It writes the list of a record anew, and leaves the user's comments where they are."""

    def __init__(self, source: str, key: str) -> None:
        self._document = parse_toml(source, tomlkit.loads)
        self._list = next(value for name, value in self._document.items() if key_form(name) == key)

    def text_with(self, lines: Sequence[str]) -> str:
        while len(self._list) > len(lines):
            self._list.pop()
        for place, line in enumerate(lines):
            if place == len(self._list):
                self._list.multiline(True).append(line)
            elif self._list[place] != line:
                self._list[place] = line
        return tomlkit.dumps(self._document)


def open_record(path: object) -> GameRecord | TableRecord:
    text = read_text_file(str(path), "record")
    return replace(read_document(text, "record", RECORD_FORMAT, record_in), source=text)


def record_in(data: Data, rules: Rules) -> GameRecord | TableRecord:
    if "lines" in data:
        table = shaped(data, _TableFile)
        return TableRecord(rules, table.names, table.me, table.lines)
    require("moves" in data, "it has no 'moves' or 'lines', as a file from `play` or `table` has")
    file, moves = shaped(data, _GameFile), list[tuple[int, str]]()
    rules.read_players(len(file.players))
    for turn in file.moves:
        if not (found := _TURN.fullmatch(turn)):
            raise InputError(f"Write {quoted(turn)} like 'seat 1: draw; discard R7'.")
        moves += [(int(found[1]), text.strip()) for text in found[2].split(";") if text.strip()]
    return GameRecord(rules, file.seed, list(map(printable, file.players)), moves)
