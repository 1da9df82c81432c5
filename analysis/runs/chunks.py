"""The unit of work: play some deals, count them, and encode their tables. Runs on any worker."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analysis import storage
from analysis.stats.endings import Endings
from analysis.stats.sums import Sums, added
from analysis.storage.columns import Layout
from simcore.simulation.simulator import Job, Played, Simulator

Counter = Callable[[Job, Played], Sums]
Work = Callable[[np.ndarray], Any]  # it is given a flag, which is set to make it stop

_SCOUTING_SECONDS = 0.05
_thread = threading.local()


@dataclass(frozen=True)
class Task:
    job: Job
    deals: range
    counter: Counter | None = None
    tables: Layout | None = None
    run_id: str = ""  # of a saved run, if it is to make a whole part of that
    scouting: bool = False  # if so, it may stop early, as soon as the games' speed is known
    keeps_situations: bool = False

    def __call__(self, stop: np.ndarray) -> "Chunk":
        return play_chunk(self, stop)


@dataclass
class Chunk:
    deals: range
    sums: Sums = field(default_factory=dict)
    endings: Endings = field(default_factory=Endings)
    parts: dict[str, Any] = field(default_factory=dict)  # of each table: Parquet to save, or Arrow
    situations: list[np.ndarray] = field(default_factory=list)
    seconds: float = 0.0
    warnings: list[str] = field(default_factory=list)  # about policies that no seed repeats


def _simulator_for(job: Job, stop: np.ndarray) -> Simulator:
    if getattr(_thread, "job", None) != job or _thread.stop is not stop:
        _thread.simulator, _thread.job, _thread.stop = Simulator(job, stop), job, stop
        _thread.chunks = 0
    return _thread.simulator


def _spans(task: Task) -> Iterator[range]:
    done, seconds = 0, 0.0
    while done < len(task.deals) and seconds < _SCOUTING_SECONDS:
        end = max(4 * done, 1) if task.scouting else None
        span, start = task.deals[done:end], time.thread_time()
        yield span
        seconds += time.thread_time() - start
        done += len(span)


def play_chunk(task: Task, stop: np.ndarray) -> Chunk:
    simulator, chunk = _simulator_for(task.job, stop), Chunk(task.deals)
    encoder: Any = None
    if task.tables and task.run_id:
        encoder = storage.parts.PartEncoder(task.job, task.tables, task.run_id)
    elif task.tables:
        encoder = storage.parts.PartKeeper(task.job, task.tables)
    start = time.perf_counter()
    for span in _spans(task):
        for played in simulator.play(span):
            rounds, _, stalled, unfinished = played.moments[:4, 0].tolist()
            chunk.endings += Endings(len(played.games), unfinished, rounds, stalled)
            if task.counter:
                chunk.sums = added(chunk.sums, task.counter(task.job, played))
            if task.keeps_situations:
                chunk.situations.append(played.situations.copy())
            if encoder:
                encoder.add(played)
        chunk.deals = range(task.deals.start, span.stop)
    if encoder:
        chunk.parts = encoder.finish(chunk.deals)
    chunk.seconds, _thread.chunks = time.perf_counter() - start, _thread.chunks + 1
    if _thread.chunks.bit_count() == 1:  # ever more seldom, for a policy may hold a large model
        chunk.warnings = simulator.unrepeatable_policies()
    return chunk
