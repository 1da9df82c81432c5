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
    GAME_FORMAT,
    TABLE_FORMAT,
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
from simcore.rules.rule_file import inline
from simcore.rules.text.files import parse_toml, read_text_file
from simcore.rules.validation import key_form

_TURN = re.compile(r"\s*seat\s*([0-9])\s*:(.*)", re.IGNORECASE | re.DOTALL)


class Edit(Shape):
    """One action at a real table, as the change that it made to the lines."""

    line: Annotated[int, msgspec.Meta(ge=0)]  # the first that it touched
    was: list[str]
    now: list[str]
    of: int  # how many lines there were before it


class _GameFile(Shape):
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    players: Annotated[list[str], msgspec.Meta(min_length=1)]
    moves: list[str]


class _TableFile(Shape):
    names: list[str]
    lines: list[str]
    me: str = ""
    corrections: list[Edit] = []
    undone: list[Edit] = []


@dataclass(frozen=True)
class GameRecord:
    rules: Rules
    seed: int
    players: list[str]  # who sat in each seat
    moves: Sequence[tuple[int, str]] = ()  # each with its seat
    number: int = 0  # of the deal
    source: str = field(default="", compare=False)  # the text that it was read from

    def writer(self) -> "Writer":
        keys = {"format": GAME_FORMAT, "seed": self.seed, "players": self.players, "moves": []}
        return Writer(self.source or _blank("game", keys, self.rules))

    def text(self, writer: "Writer | None" = None) -> str:
        return (writer or self.writer()).text_with("moves", self.lines)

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
    corrections: Sequence[Edit] = ()  # those that `undo` can take back, the latest last
    undone: Sequence[Edit] = ()  # what `redo` can put back, likewise
    source: str = field(default="", compare=False)

    def writer(self) -> "Writer":
        keys = {"format": TABLE_FORMAT, "names": self.names, "me": self.me, "lines": []}
        return Writer(self.source or _blank("table", keys, self.rules))

    def text(self, writer: "Writer | None" = None) -> str:
        history = msgspec.to_builtins({"corrections": self.corrections, "undone": self.undone})
        keys = {"format": TABLE_FORMAT} | {key: list(edits) for key, edits in history.items()}
        return (writer or self.writer()).text_with("lines", self.lines, keys)


def _blank(what: str, keys: Data, rules: Rules) -> str:
    document = keys | {"rules": rules_table(rules)}
    return document_text(f"A meldlab {what}; docs/playing.md explains it.", rules, document)


class Writer:
    """It writes the keys of a record that change, and keeps the user's comments."""

    def __init__(self, source: str) -> None:
        self._document = parse_toml(source, tomlkit.loads)

    def _key(self, name: str) -> str:
        """As the file spells it."""
        return next((key for key in self._document if key_form(key) == name), name)

    def text_with(self, key: str, lines: Sequence[str], others: Data | None = None) -> str:
        """An empty one of the other keys is left out."""
        written = self._document[self._key(key)]
        while len(written) > len(lines):
            written.pop()
        for place, line in enumerate(lines):
            if place == len(written):
                written.multiline(True).append(line)
            elif written[place] != line:
                written[place] = line
        for name, value in (others or {}).items():
            if not value:
                self._document.pop(self._key(name), None)
            elif self._document.get(self._key(name)) != value:
                self._document[self._key(name)] = inline(value)
        return tomlkit.dumps(self._document)


def open_record(path: object) -> GameRecord | TableRecord:
    text = read_text_file(str(path), "record")
    return replace(read_document(text, "record", record_in), source=text)


def record_in(data: Data, rules: Rules) -> GameRecord | TableRecord:
    if "lines" in data:
        table = shaped(data, _TableFile)
        return TableRecord(
            rules, table.names, table.me, table.lines, table.corrections, table.undone
        )
    require("moves" in data, "it has no 'moves' or 'lines', as a file from `play` or `table` has")
    file, moves = shaped(data, _GameFile), list[tuple[int, str]]()
    rules.read_players(len(file.players))
    for turn in file.moves:
        if not (found := _TURN.fullmatch(turn)):
            raise InputError(f"Write {quoted(turn)} like 'seat 1: draw; discard R7'.")
        moves += [(int(found[1]), text.strip()) for text in found[2].split(";") if text.strip()]
    return GameRecord(rules, file.seed, list(map(printable, file.players)), moves)
