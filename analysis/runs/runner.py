"""The one runner: cut a job's deals into chunks, keep the workers busy, and yield in order."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from analysis.runs.chunks import Chunk, Counter, Task, Work
from analysis.runs.cluster import Cluster
from analysis.runs.settings import read_threads
from analysis.runs.threads import Threads
from analysis.stats.endings import Endings
from analysis.stats.sums import Sums, added
from analysis.storage.columns import Layout
from simcore.errors import InputError, quoted
from simcore.rules.text.counts import Count
from simcore.simulation.simulator import Job

Progress = Callable[[int, int], None]  # games done, and games in all
EachRows = Callable[[Any], None]

_CHUNK_SECONDS = 0.1
_REMOTE_SECONDS = 0.5
_PART_SECONDS = 2.0
_PART_GAMES = 20_000
_FINE_PART_GAMES = {"events": 2_000, "decisions": 100}


def no_progress(done: int, total: int) -> None:
    pass


def read_progress(progress: Progress | None) -> Progress:
    if progress and not callable(progress):
        raise InputError(
            "progress is a function that takes the games done and the games in all, such as "
            f"progress=print, and not {quoted(progress)}."
        )
    return progress or no_progress


class Runner:
    def __init__(self, threads: Count | None, scheduler: Any, progress: Progress | None) -> None:
        self._progress = read_progress(progress)
        self.warnings: list[str] = []  # about the policies that it has run
        self._workers: Any
        if scheduler is None:
            self._workers, self._seconds = Threads(read_threads(threads)), _CHUNK_SECONDS
        elif threads is not None:
            raise InputError("On a cluster, threads are set by `dask worker --nthreads`.")
        else:
            self._workers, self._seconds = Cluster(scheduler), _REMOTE_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()

    def prepare(self, job: Job) -> None:
        self._workers.prepare(job)

    def results(self, works: Sequence[Work], counted: bool = False) -> list[Any]:
        """If they are counted, each is a step of the progress."""
        found = []
        for future in list(map(self._workers.submit, works)):
            found.append(self._workers.result(future))
            if counted:
                self._progress(len(found), len(works))
        return found

    def total(
        self, job: Job, deals: int, counter: Counter, each_rows: EachRows | None = None
    ) -> tuple[Sums, Endings]:
        """`each_rows` is given the situations of a job with forks, in the order of the games."""
        self.prepare(job)
        sums, endings = Sums(), Endings()
        for chunk in self.chunks(job, range(deals), counter, keeps_situations=bool(each_rows)):
            sums, endings = added(sums, chunk.sums), endings + chunk.endings
            if each_rows:
                list(map(each_rows, chunk.situations))
        return sums, endings

    def chunks(
        self,
        job: Job,
        deals: range,
        counter: Counter | None = None,
        tables: Layout | None = None,
        run_id: str = "",
        quiet: bool = False,
        keeps_situations: bool = False,
    ) -> Iterator[Chunk]:
        """Each deal is played once. With tables, each chunk brings its part of them."""
        workers, per_deal = self._workers, len(job.seatings)
        report = no_progress if quiet else self._progress
        size, start, scouting = _largest_part(job) if tables else 1, deals.start, bool(tables)
        waiting: deque[Any] = deque()
        report(start * per_deal, deals.stop * per_deal)
        while waiting or start < deals.stop:
            while start < deals.stop and len(waiting) < (1 if scouting else 2 * workers.size):
                # Parts end at round numbers. Other chunks shrink, so that all workers end together.
                fair = min(size, max((deals.stop - start) // workers.size, size // 16, 1))
                fair = max(fair, job.deals_at_once)
                span = range(
                    start, min(start + (size - start % size if tables else fair), deals.stop)
                )
                is_part = not scouting and len(span) * per_deal >= smallest_part(job)
                stamp = run_id if is_part else ""
                task = Task(job, span, counter, tables, stamp, scouting, keeps_situations)
                waiting.append(workers.submit(task))
                start = span.stop
            chunk = workers.result(waiting.popleft())
            start, scouting = chunk.deals.stop if scouting else start, False
            self._warn(chunk.warnings)
            yield chunk
            report(chunk.deals.stop * per_deal, deals.stop * per_deal)
            size = _part_size(job, chunk) if tables else _deals_in(self._seconds, chunk)

    def _warn(self, warnings: list[str]) -> None:
        """At once, for they may be a reason to stop a long run."""
        for warning in warnings:
            if warning not in self.warnings:
                self.warnings.append(warning)
                logging.getLogger("meldlab").warning(warning)


def smallest_part(job: Job) -> int:
    """In games: what is worth a file of its own."""
    return _largest_part(job) * len(job.seatings) // 10


def _largest_part(job: Job) -> int:
    games = _FINE_PART_GAMES.get(job.record, _PART_GAMES)
    return max(games // len(job.seatings), 1)


def _part_size(job: Job, timed: Chunk) -> int:
    """A round number of deals, and fewer for slow games, so that a stop loses little."""
    fits, most = max(_deals_in(_PART_SECONDS, timed), job.deals_at_once), _largest_part(job)
    return most if fits >= most else 10 ** (len(str(fits)) - 1)


def _deals_in(seconds: float, chunk: Chunk) -> int:
    return max(int(seconds * len(chunk.deals) / max(chunk.seconds, 1e-6)), 1)
