"""Workers on this machine."""

from concurrent.futures import Future
from typing import Any

import numpy as np

from analysis.runs.chunks import Work
from analysis.runs.pool import Pool, result_of
from simcore.catalog.assembly import is_interpreted
from simcore.simulation.simulator import Job, Simulator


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

    def submit(self, work: Work) -> Future[Any]:
        return self._pool.submit(work, self._stop)

    def result(self, future: Future[Any]) -> Any:
        return result_of(future)

    def close(self) -> None:
        self._stop[0] = True
        self._pool.close()
