"""From Parquet parts to one DataFrame, in little more memory than it takes, or not at all."""

from collections.abc import Callable, Iterable, Sequence

import psutil
import pyarrow as pa
import pyarrow.parquet as pq

from analysis import display
from simcore.errors import InputError


def check_memory(table_bytes: float, remedy: str) -> None:
    room = psutil.virtual_memory().total / 2
    if table_bytes > room:
        raise InputError(
            f"That would take about {table_bytes / 1e9:,.1f} GB of memory, and the limit is half "
            f"of this machine's, {room / 1e9:,.1f} GB. {remedy}"
        )


def as_frame(table: pa.Table) -> "display.DataFrame":
    """A copy, for pandas would lend Arrow's own memory, which cannot be assigned to."""
    return table.to_pandas(split_blocks=True).copy()


def joined(
    columns: Sequence[str], read: Callable[[str], Iterable[pa.Table]]
) -> "display.DataFrame":
    """`read` gives one column of each part. Only one column is ever held more than once."""
    series = {}
    for name in columns:
        series[name] = as_frame(pa.concat_tables(read(name)))[name]
        pa.default_memory_pool().release_unused()
    return display.DataFrame(series, copy=False)


def frame_of(parts: Sequence[bytes]) -> "display.DataFrame":
    files = [pq.ParquetFile(pa.BufferReader(part)) for part in parts]
    return joined(files[0].schema_arrow.names, lambda name: (file.read([name]) for file in files))
