"""The files that games are kept in."""

import contextlib
from pathlib import Path
from typing import TypeVar

from analysis.coaching.table.history import History
from analysis.storage.disk import Folder, check_new_file, folder_of
from simcore.errors import InputError, quoted
from simcore.limits import MAX_FILE_BYTES
from simcore.notation.documents import at_place, require
from simcore.notation.records import GameRecord, TableRecord, Writer, open_record
from simcore.simulation.game import Game
from simcore.simulation.replays import read_game

Kind = TypeVar("Kind", GameRecord, TableRecord)
_COMMANDS = {GameRecord: "meldlab play --out", TableRecord: "meldlab table"}


def saved_record(path: Path, kind: type[Kind]) -> Kind | None:
    """Nothing, if a new file can be written there."""
    if not path.is_file():
        check_new_file(path)
        return None
    with at_place(f"{quoted(path, 200)} exists, and was left as it is"):
        record = open_record(path)
        if not isinstance(record, kind):
            raise InputError(f"It is for `{_COMMANDS[type(record)]}`.")
    return record


def record_text(record: GameRecord | TableRecord, writer: Writer) -> str:
    """Never more than can be opened again."""
    text = record.text(writer)
    require(len(text.encode()) <= MAX_FILE_BYTES, f"a record has at most {MAX_FILE_BYTES:,} bytes")
    return text


def game_in(given: Game | Folder) -> Game | History:
    """From a position, a game against bots, or a real table."""
    read = given if isinstance(given, Game) else read_game(folder_of(given))
    found = History.of(read) if isinstance(read, TableRecord) else read
    if isinstance(found, History) and found.sheet.is_over:
        raise InputError(found.sheet.outlook())
    if isinstance(found, Game) and found.over:
        raise InputError("The game in that position is over, so there is nothing left to decide.")
    return found


def bots_in(given: Game | Folder | None) -> list[str]:
    """The label of each seat, if this is the record of a game against bots."""
    with contextlib.suppress(InputError):  # a position is no record
        record = None if given is None or isinstance(given, Game) else open_record(folder_of(given))
        return record.players if isinstance(record, GameRecord) else []
    return []
