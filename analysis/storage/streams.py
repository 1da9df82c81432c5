"""A Parquet file that is written as its rows come, so that they need never all be in memory."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analysis.storage.disk import Folder, folder_of, unused_name, writing_to

_GROUP_ROWS = 100_000


class StreamedTable:
    """Call it with each array of rows. It has a hidden name in the folder, until it is moved."""

    def __init__(
        self, out: Folder, columns_of: Callable[[np.ndarray], dict[str, Any]], no_rows: np.ndarray
    ) -> None:
        self._folder, self._columns_of, self._waiting = folder_of(out), columns_of, [no_rows]
        self._path = unused_name(self._folder)

    def __enter__(self) -> Self:
        with writing_to(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._writer = pq.ParquetWriter(self._path, self._table().schema, compression="zstd")
        return self

    def __exit__(self, *error: object) -> None:
        with contextlib.suppress(OSError):
            self._writer.close()
        self._path.unlink(missing_ok=True)

    def _table(self) -> pa.Table:
        rows = np.concatenate(self._waiting, dtype=self._waiting[0].dtype)
        del self._waiting[1:]
        return pa.table(self._columns_of(rows))

    def __call__(self, rows: np.ndarray) -> None:
        self._waiting.append(rows)
        if sum(map(len, self._waiting)) >= _GROUP_ROWS:
            with writing_to(self._folder):
                self._writer.write_table(self._table())

    def finished(self) -> Path:
        with writing_to(self._folder):
            self._writer.write_table(self._table())
            self._writer.close()
        return self._path
