"""Workers on this machine."""

from concurrent.futures import Future

import numpy as np

from analysis.runs.chunks import Chunk, Task, play_chunk
from analysis.runs.pool import Pool, result_of
from simcore.play.policies import is_interpreted
from simcore.play.simulator import Job, Simulator


class Threads:
    def __init__(self, count: int) -> None:
        self._stop, self._pool = np.zeros(1, bool), Pool(count)

    def prepare(self, job: Job) -> None:
        """Compile here, where Ctrl-C reaches."""
        Simulator(job)
        # Plain Python cannot share the work, and a debugger needs it in one place.
        if self.size > 1 and any(is_interpreted(policy, job.rules) for policy in job.policies):
            self._pool.close()
            self._pool = Pool(1)

    @property
    def size(self) -> int:
        return self._pool.size

    def submit(self, task: Task) -> Future[Chunk]:
        return self._pool.submit(play_chunk, task, self._stop)

    def result(self, future: Future[Chunk]) -> Chunk:
        return result_of(future)

    def close(self) -> None:
        self._stop[0] = True
        self._pool.close()
