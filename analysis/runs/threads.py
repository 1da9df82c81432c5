"""Workers on this machine."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np

from analysis.runs.chunks import Chunk, Task, play_chunk
from simcore.policies.building import is_interpreted
from simcore.simulator import Job, Simulator


class Threads:
    def __init__(self, count: int) -> None:
        self._count = count
        self._stop = np.zeros(1, bool)
        self._pool = ThreadPoolExecutor(count, thread_name_prefix="meldlab")

    def prepare(self, job: Job) -> None:
        """Compile here, where Ctrl-C reaches."""
        Simulator(job)
        # Plain Python cannot share the work, and a debugger needs it in one place.
        if any(is_interpreted(policy, job.rules) for policy in job.policies):
            self._pool.shutdown()
            self._count, self._pool = 1, ThreadPoolExecutor(1)

    @property
    def size(self) -> int:
        return self._count

    def submit(self, task: Task) -> Future[Chunk]:
        return self._pool.submit(play_chunk, task, self._stop)

    def result(self, future: Future[Chunk]) -> Chunk:
        while not wait([future], timeout=0.2).done:  # an endless wait ignores Ctrl-C on Windows
            pass
        return future.result()

    def close(self) -> None:
        self._stop[0] = True
        self._pool.shutdown(wait=False, cancel_futures=True)
