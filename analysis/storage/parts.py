"""From a kernel's rows to Arrow, and to the bytes of one Parquet part for each table."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analysis.storage.columns import Layout, goals_named
from simcore.cards import NAMES
from simcore.engine.log import ACTIONS, whole_win
from simcore.rules.model import Rules
from simcore.simulation.decisions import decisions_of
from simcore.simulation.simulator import Job, Played

STAMP_KEY, RUN_KEY = b"meldlab", b"meldlab.run"
# So regular that zstd needs no dictionary. `observation` is a third larger for it, and a third
# quicker to write.
_PLAIN = ("game", "deal", "round", "seat", "step", "target", "group", "value", "observation")


def stamp_of(seed: int, games: range) -> bytes:
    """Written into each part, so that one from another run or place is noticed."""
    return f"seed {seed}, games {games.start} to {games.stop}".encode()


def column_of(rows: np.ndarray, name: str) -> np.ndarray:
    return rows["shown"][:, int(name[-1]) - 1] if name.startswith("shown_") else rows[name]


def _numbers(values: np.ndarray, dtype: type | None = None) -> pa.Array:
    """`pa.array` would import pandas, which takes longer than a short run."""
    data = values.astype(dtype or values.dtype, order="C")  # a copy, for the rows are overwritten
    kind = pa.from_numpy_dtype(data.dtype)
    data = np.packbits(data, bitorder="little") if data.dtype == bool else data
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])


def _text(codes: np.ndarray, words: list[str]) -> pa.Array:
    encoded = [word.encode() for word in words]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    texts = pa.StringArray.from_buffers(
        len(words), pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))
    )
    return pa.DictionaryArray.from_arrays(_numbers(codes), texts, safe=False)


def _array(job: Job, rows: np.ndarray, name: str) -> pa.Array:
    values = column_of(rows, name)
    if name == "policy":
        labels, places = np.unique([policy.label for policy in job.policies], return_inverse=True)
        return _text(places.astype(np.int8)[values], labels.tolist())
    if name == "action":
        return _text(values, ACTIONS)
    if name == "card":
        return _text(values + 1, ["", *NAMES])
    if name == "win":
        return _numbers(values / whole_win(job.players))
    return _plain_array(values)


def _plain_array(values: np.ndarray) -> pa.Array:
    if values.dtype.kind in "UO":
        words = values.tolist()
        codes = {word: code for code, word in enumerate(sorted(set(words)))}
        return _text(np.array([codes[word] for word in words], np.int32), list(codes))
    if values.ndim == 2:
        return pa.FixedSizeListArray.from_arrays(_numbers(values.ravel()), values.shape[1])
    # Narrow integers would wrap around in a user's arithmetic, and Parquet stores none anyway.
    return _numbers(values, np.int32 if values.dtype in (np.int8, np.int16) else None)


def _tables_of(job: Job, name: str, columns: list[str], played: Played) -> Iterable[pa.Table]:
    """At least one."""
    if name != "decisions":
        rows = getattr(played, name)
        return [_table({column: _array(job, rows, column) for column in columns})]
    first = int(played.games["game"][:1].sum())
    blocks = decisions_of(job.rules, job.players, played.moves, job.seed, first, len(job.seatings))
    return (_table({key: _plain_array(values) for key, values in b.items()}) for b in blocks)


def names_file(rules: Rules) -> bytes:
    rows, sink = goals_named(rules).rows, pa.BufferOutputStream()
    table = _table({key: _plain_array(np.array([row[key] for row in rows])) for key in rows[0]})
    with _open_writer(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def _table(arrays: dict[str, pa.Array]) -> pa.Table:
    schema = pa.schema(
        [pa.field(name, array.type, nullable=False) for name, array in arrays.items()]
    )
    return pa.Table.from_arrays(list(arrays.values()), schema=schema)


class PartKeeper:
    """For tables that stay in memory, or that are too small to be a part of their own."""

    def __init__(self, job: Job, tables: Layout) -> None:
        self._job, self._layout = job, tables
        self._kept: dict[str, list[pa.Table]] = {table: [] for table in tables}

    def add(self, played: Played) -> None:
        for name, columns in self._layout.items():
            self._kept[name] += _tables_of(self._job, name, columns, played)

    def finish(self, deals: range) -> dict[str, pa.Table]:
        return {name: pa.concat_tables(tables) for name, tables in self._kept.items()}


class PartEncoder:
    def __init__(self, job: Job, tables: Layout, run_id: str) -> None:
        self._job, self._layout, self._run_id = job, tables, run_id
        self._sinks = {table: pa.BufferOutputStream() for table in tables}
        self._writers: dict[str, pq.ParquetWriter] = {}

    def add(self, played: Played) -> None:
        for name in self._layout:
            for table in _tables_of(self._job, name, self._layout[name], played):
                self._write(name, table)

    def add_pieces(self, pieces: Sequence[dict[str, pa.Table]]) -> None:
        """From keepers, in the order of their games. They make one row group."""
        for name in self._layout:
            self._write(name, pa.concat_tables([piece[name] for piece in pieces]))

    def _write(self, name: str, table: pa.Table) -> None:
        if name not in self._writers:
            self._writers[name] = _open_writer(self._sinks[name], table.schema)
        if name == "decisions":  # the writer's own lists for so few rows stay in the cache
            table = pa.Table.from_batches(table.to_batches(128), table.schema)
        self._writers[name].write_table(table)

    def finish(self, deals: range) -> dict[str, bytes]:
        per_deal = len(self._job.seatings)
        stamp = stamp_of(self._job.seed, range(deals.start * per_deal, deals.stop * per_deal))
        for writer in self._writers.values():
            writer.add_key_value_metadata({STAMP_KEY: stamp, RUN_KEY: self._run_id})
            writer.close()
        return {name: sink.getvalue().to_pybytes() for name, sink in self._sinks.items()}


def _open_writer(sink: pa.NativeFile, schema: pa.Schema) -> pq.ParquetWriter:
    """Dictionaries, which every reader gets right.

    Two encodings are quicker. But fastparquet misreads deltas, and DuckDB 1.4 refuses integers
    that are split into byte streams.
    """
    scalars = [field.name for field in schema if not pa.types.is_nested(field.type)]
    numbers = [name for name in scalars if not pa.types.is_dictionary(schema.field(name).type)]
    plain = _PLAIN[1:] if "step" in scalars else _PLAIN  # a game has many events
    return pq.ParquetWriter(
        sink,
        schema,
        use_dictionary=[name for name in scalars if name not in plain],
        compression="zstd",
        compression_level=1,
        write_statistics=numbers,  # without them, fastparquet takes integers for floats
        write_page_checksum=True,
        write_page_index=True,  # which keeps statistics out of page headers, where no checksum is
        write_batch_size=1 << 14,
        data_page_size=1 << 18,  # which stays in the cache
    )
