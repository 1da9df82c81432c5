"""Open a saved run, whole or in batches."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from analysis.runs.columns import LEVELS
from analysis.runs.manifest import read_manifest
from analysis.runs.parts import STAMP_KEY, stamp_of
from simcore.errors import InputError, quoted, suggestion
from simcore.rules.loading import load_rules
from simcore.rules.model import Rules

if TYPE_CHECKING:
    import pandas as pd

_PART = re.compile(r"part-([0-9]{13})-([0-9]{13})\.parquet")
_RESTORE = "Restore it from a copy, or play the run again from the seed in its manifest."


def part_name(games: range) -> str:
    return f"part-{games.start:013d}-{games.stop:013d}.parquet"


def parts_in(folder: Path) -> list[range]:
    """The games of each part in a table's folder, in order."""
    matches = map(_PART.fullmatch, sorted(os.listdir(folder)) if folder.is_dir() else [])
    return [range(int(match[1]), int(match[2])) for match in matches if match]


def as_frame(table: pa.Table) -> "pd.DataFrame":
    return table.to_pandas(split_blocks=True)


class Run:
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
        for table in self.tables:
            for part in self._parts:
                with self._open(table, part):
                    pass

    @property
    def rules(self) -> Rules:
        return load_rules(self.manifest["rules"])

    def table(self, name: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """A whole table, in the order of the games."""
        return as_frame(pa.concat_tables(self._read(name, columns, self._parts)))

    def batches(self, name: str, columns: Sequence[str] | None = None) -> Iterator["pd.DataFrame"]:
        """A table one part at a time. A part holds whole games."""
        return map(as_frame, self._read(name, columns, self._parts))

    def rows_of_game(self, name: str, game: int) -> "pd.DataFrame":
        table = as_frame(next(self._read(name, None, [p for p in self._parts if game in p])))
        return table[table["game"] == game].reset_index(drop=True)

    def _read(
        self, name: str, columns: Sequence[str] | None, parts: list[range]
    ) -> Iterator[pa.Table]:
        if name not in self.tables:
            raise InputError(
                f"This run has no table {quoted(name)}. {suggestion(name, self.tables)}"
            )
        for part in parts or [range(0)]:
            with self._open(name, part) as file:
                known = file.schema_arrow.names
                for column in set(columns or ()) - set(known):
                    raise InputError(f"No column {quoted(column)}. {suggestion(column, known)}")
                yield file.read(columns)

    def _named(self, table: str, part: range) -> str:
        return f"The part {quoted(self.folder / table / part_name(part), 300)}"

    @contextlib.contextmanager
    def _open(self, table: str, part: range) -> Iterator[Any]:
        path = self.folder / table / part_name(part)
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                if (file.metadata.metadata or {}).get(STAMP_KEY) != stamp_of(self.seed, part):
                    raise InputError(f"{self._named(table, part)} is not of this run. {_RESTORE}")
                yield file
        except FileNotFoundError:
            raise InputError(f"{self._named(table, part)} is missing. {_RESTORE}") from None
        except (OSError, pa.ArrowException, UnicodeError):
            raise InputError(f"{self._named(table, part)} is damaged. {_RESTORE}") from None


def open_run(folder: str | os.PathLike[str]) -> Run:
    """Open what `--out` saved. A missing or damaged part, or a newer format, is an `InputError`."""
    return Run(Path(folder).expanduser())
