"""The unit of work: play some deals, count them, and encode their tables. Runs on any worker."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from simcore.simulator import Job, Played, Simulator

Sums = dict[str, np.ndarray]
Counter = Callable[[Job, Played], Sums]

_thread = threading.local()


@dataclass(frozen=True)
class Task:
    job: Job
    deals: range
    counter: Counter
    tables: tuple[str, ...] = ()


@dataclass
class Chunk:
    deals: range
    sums: Sums = field(default_factory=dict)
    parts: dict[str, bytes] = field(default_factory=dict)  # a Parquet file for each table
    seconds: float = 0.0


def added(sums: Sums, more: Sums) -> Sums:
    return {name: sums.get(name, 0) + counted for name, counted in more.items()}


def _simulator_for(job: Job, stop: np.ndarray | None) -> Simulator:
    if getattr(_thread, "job", None) != job or _thread.stop is not stop:
        _thread.simulator, _thread.job, _thread.stop = Simulator(job, stop), job, stop
    return _thread.simulator


def play_chunk(task: Task, stop: np.ndarray | None = None) -> Chunk:
    simulator, chunk, encoder = _simulator_for(task.job, stop), Chunk(task.deals), None
    if task.tables:
        from analysis.runs.parts import PartEncoder  # only a run that saves pays for pyarrow

        encoder = PartEncoder(task.job, task.deals, task.tables)
    start = time.perf_counter()
    for played in simulator.play(task.deals):
        chunk.sums = added(chunk.sums, task.counter(task.job, played))
        if encoder:
            encoder.add(played)
    chunk.parts = encoder.finish() if encoder else {}
    chunk.seconds = time.perf_counter() - start
    return chunk
