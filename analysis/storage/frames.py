"""From parts to one DataFrame, in little more memory than it takes, or not at all."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import psutil
import pyarrow as pa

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
    found = {}
    for name in columns:
        table = pa.concat_tables(read(name))
        if pa.types.is_integer(table[name].type) and table[name].num_chunks:  # copied only once
            found[name] = np.concatenate([chunk.to_numpy() for chunk in table[name].chunks])
        else:
            found[name] = as_frame(table)[name]
        del table
        pa.default_memory_pool().release_unused()
    return display.DataFrame(found, copy=False)


def frame_of(parts: list[pa.Table]) -> "display.DataFrame":
    """It empties the list, so that each column's memory is freed once it is copied."""
    columns = {name: [part.select([name]) for part in parts] for name in parts[0].column_names}
    parts.clear()
    return joined(list(columns), columns.pop)
