"""The one runner: cut a job's deals into chunks, keep the workers busy, and yield in order."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Self

from analysis.runs.chunks import Chunk, Counter, Sums, Task, added
from analysis.runs.settings import Count, read_threads
from analysis.runs.threads import Threads
from simcore.errors import InputError
from simcore.simulator import Job

Progress = Callable[[int, int], None]  # games done, and games in all

_CHUNK_SECONDS = 0.1
_REMOTE_SECONDS = 0.5
_PART_SECONDS = 2.0
_PART_GAMES = 20_000
_EVENT_PART_GAMES = 2_000


class Runner:
    def __init__(self, threads: Count | None, scheduler: Any, progress: Progress | None) -> None:
        self._workers: Any
        if scheduler is None:
            self._workers, self._seconds = Threads(read_threads(threads)), _CHUNK_SECONDS
        elif threads is not None:
            raise InputError("On a cluster, threads are set by `dask worker --nthreads`.")
        else:
            from analysis.runs.cluster import Cluster

            self._workers, self._seconds = Cluster(scheduler), _REMOTE_SECONDS
        self._progress = progress or (lambda done, total: None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    def prepare(self, job: Job) -> None:
        self._workers.prepare(job)

    def total(self, job: Job, deals: int, counter: Counter) -> Sums:
        self.prepare(job)
        sums: Sums = {}
        for chunk in self.chunks(job, range(deals), counter):
            sums = added(sums, chunk.sums)
        return sums

    def chunks(
        self, job: Job, deals: range, counter: Counter, tables: tuple[str, ...] = ()
    ) -> Iterator[Chunk]:
        """With tables, each chunk is one part of a saved run."""
        workers, per_deal = self._workers, len(job.seatings)
        size = self._part_size(job, deals, counter) if tables else 1
        waiting: deque[Any] = deque()
        start = deals.start
        self._progress(start * per_deal, deals.stop * per_deal)
        while waiting or start < deals.stop:
            while start < deals.stop and len(waiting) < 2 * workers.size:
                # Chunks shrink toward the end, so that the workers finish together.
                fair = size if tables else max((deals.stop - start) // workers.size, size // 16, 1)
                span = range(start, min(start + min(size, fair), deals.stop))
                waiting.append(workers.submit(Task(job, span, counter, tables)))
                start = span.stop
            chunk = workers.result(waiting.popleft())
            yield chunk
            self._progress(chunk.deals.stop * per_deal, deals.stop * per_deal)
            size = size if tables else _deals_in(self._seconds, chunk)

    def _part_size(self, job: Job, deals: range, counter: Counter) -> int:
        """A round number of deals, and fewer for slow games, so that a stop loses little."""
        most = max(
            (_EVENT_PART_GAMES if job.record == "events" else _PART_GAMES) // len(job.seatings), 1
        )
        size = 1
        while size < min(most, len(deals)):
            probe = self._workers.result(self._workers.submit(Task(job, deals[:size], counter)))
            fits = _deals_in(_PART_SECONDS, probe)
            if fits >= most or probe.seconds > _CHUNK_SECONDS / 2:
                return min(10 ** (len(str(fits)) - 1) if fits < most else most, most)
            size *= 8
        return min(size, most)


def _deals_in(seconds: float, chunk: Chunk) -> int:
    return max(int(seconds * len(chunk.deals) / max(chunk.seconds, 1e-6)), 1)
