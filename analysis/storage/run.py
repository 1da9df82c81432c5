"""Open a saved run, whole or in batches."""

import contextlib
import math
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from analysis import display, storage
from analysis.display.result import Blocks, Result
from analysis.storage.columns import LEVELS, goals_named
from analysis.storage.disk import Folder, folder_of
from analysis.storage.frames import as_frame, check_memory, joined
from analysis.storage.manifest import read_manifest, run_id
from analysis.storage.parts import RUN_KEY, STAMP_KEY, stamp_of
from simcore.errors import InputError, quoted, suggestion
from simcore.jit.ahead import cores
from simcore.prose import counted
from simcore.rules.caveats import caveat, title_of
from simcore.rules.loader import load_rules
from simcore.rules.model import Rules
from simcore.rules.text.words import as_list

Columns = str | Sequence[str] | None

_PART = re.compile(r"part-([0-9]{13})-([0-9]{13})\.parquet")
_RESTORE = "Restore it from a copy, or play the run again from the seed in its manifest."


def part_name(games: range) -> str:
    return f"part-{games.start:013d}-{games.stop:013d}.parquet"


def parts_in(folder: Path) -> list[range]:
    """The games of each part in a table's folder, in order."""
    matches = map(_PART.fullmatch, sorted(os.listdir(folder)) if folder.is_dir() else [])
    return [range(int(match[1]), int(match[2])) for match in matches if match]


class Run(Result):
    """The games that the manifest vouches for. Parts past them are not yet part of the run."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest = folder, read_manifest(folder)
        self.games: int = self.manifest["progress"]["games_done"]
        self.seed: int = self.manifest["seed"]
        self.tables = LEVELS[self.manifest["record"]]
        found = {part for table in self.tables for part in parts_in(folder / table)}
        self._parts = sorted(
            (p for p in found if p and p.stop <= self.games), key=lambda p: p.start
        )
        ends = [0, *(part.stop for part in self._parts)]
        for end, start in zip(
            ends, [*(part.start for part in self._parts), self.games], strict=True
        ):
            if end < start:
                raise InputError(
                    f"{self._named('games', range(end, start))} is missing. {_RESTORE}"
                )
            if end > start:
                raise InputError(f"The parts in {quoted(folder, 200)} overlap at game {start}.")
        self._id, self._rows = run_id(self.manifest).encode(), dict.fromkeys(self.tables, 0)
        for table in self.tables:
            for part in self._parts:
                with self._open(table, part) as file:
                    self._rows[table] += file.metadata.num_rows

    def _check_pages(self) -> None:
        """Read every page of every part."""
        for table in self.tables:
            deque(self._read(table, None, self._parts), maxlen=0)

    def _blocks(self) -> Blocks:
        tables = ", ".join(f"{name} ({counted(rows, 'row')})" for name, rows in self._rows.items())
        heading = f"{title_of(self.rules)}: {self.games:,} saved games of seed {self.seed}."
        return [f"{heading}\nTables: {tables}.", goals_named(self.rules), caveat(self.rules)]

    @property
    def phases(self) -> "display.DataFrame":
        """The names of its phases, phase cards or rows, to be merged with `rounds`."""
        return goals_named(self.rules).frame()

    @property
    def rules(self) -> Rules:
        return load_rules(self.manifest["rules"])

    def table(self, name: str, columns: Columns = None) -> "display.DataFrame":
        """A whole table, in the order of the games."""
        first = next(self._read(name, columns, self._parts))
        row_bytes = first.nbytes / max(len(first), 1)
        check_memory(row_bytes * self._rows[name], "Name fewer columns, or read it with batches().")

        def column_in(column: str, part: range) -> pa.Table:
            (table,) = self._read(name, column, [part])
            return table

        parts = self._parts or [range(0)]
        with ThreadPoolExecutor(cores()) as pool:
            return joined(first.column_names, lambda c: pool.map(column_in, repeat(c), parts))

    def decisions(self) -> "display.DataFrame":
        """That table, with each entry of the observation as a column, such as `hand_R7`."""
        table = self.table("decisions")
        return storage.decisions.with_named_columns(table, self.rules, self.manifest["players"])

    def batches(self, name: str, columns: Columns = None) -> Iterator["display.DataFrame"]:
        """A table one part at a time. A part holds whole games."""
        return map(as_frame, self._read(name, columns, self._parts))

    def require_game(self, number: int) -> None:
        if number >= self.games:
            raise InputError(
                f"That run has {counted(self.games, 'game')}, numbered from 0, so no game {number}."
            )

    def rows_of_game(self, name: str, game: int) -> "display.DataFrame":
        table = as_frame(next(self._read(name, None, [p for p in self._parts if game in p])))
        return table[table["game"] == game].reset_index(drop=True)

    def _read(self, name: str, columns: Columns, parts: list[range]) -> Iterator[pa.Table]:
        if name not in self.tables:
            hint = suggestion(str(name), self.tables)
            raise InputError(f"This run has no table {quoted(name)}. {hint}")
        wanted = None if columns is None else list(map(str, as_list(columns)))
        for part in parts or [range(0)]:
            with self._open(name, part) as file:
                known = file.schema_arrow.names
                for column in set(wanted or ()) - set(known):
                    raise InputError(f"No column {quoted(column)}. {suggestion(column, known)}")
                yield file.read(wanted)

    def _named(self, table: str, part: range) -> str:
        return f"The part {quoted(self.folder / table / part_name(part), 300)}"

    @contextlib.contextmanager
    def _open(self, table: str, part: range) -> Iterator[Any]:
        path = self.folder / table / part_name(part)
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                stamps = file.metadata.metadata or {}
                is_stamped = part.start >= self.manifest.get("stamped_from", math.inf)
                due = stamp_of(self.seed, part), self._id if is_stamped else None
                if (stamps.get(STAMP_KEY), stamps.get(RUN_KEY)) != due:
                    raise InputError(
                        f"{self._named(table, part)} does not belong to this run. {_RESTORE}"
                    )
                yield file
        except FileNotFoundError:
            raise InputError(f"{self._named(table, part)} is missing. {_RESTORE}") from None
        except (OSError, pa.ArrowException, UnicodeError):
            raise InputError(f"{self._named(table, part)} is damaged. {_RESTORE}") from None


def open_run(folder: Folder) -> Run:
    """Open what `--out` saved. A missing or damaged part, or a newer format, is an `InputError`."""
    return Run(folder_of(folder))
