"""Workers on this machine: threads that cannot keep the process alive, for a policy may hang."""

import ctypes
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

import numpy as np

from analysis.runs.chunks import Work
from simcore.catalog.assembly import is_interpreted
from simcore.errors import Stopped
from simcore.simulation.simulator import Job, Simulator

_GRACE_SECONDS = 0.5


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._work: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._closed = False

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._work.put((future, function, arguments))
        if len(self._threads) < self.size:
            self._threads.append(threading.Thread(target=self._serve, name="meldlab", daemon=True))
            self._threads[-1].start()
        return future

    def _serve(self) -> None:
        while (work := self._work.get()) and not self._closed:
            future, function, arguments = work
            try:
                future.set_result(function(*arguments))
            except BaseException as error:
                future.set_exception(error)

    def close(self) -> None:
        """Drop the waiting work, and raise `Stopped` in any Python code that goes on running."""
        self._closed, deadline = True, time.monotonic() + _GRACE_SECONDS
        for _ in self._threads:
            self._work.put(None)
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
            if thread.is_alive() and thread.ident:
                stop = ctypes.py_object(Stopped)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), stop)


def result_of(future: Future[Any], meanwhile: Callable[[], object] = lambda: None) -> Any:
    while not wait([future], timeout=0.5).done:  # an endless wait ignores Ctrl-C on Windows
        meanwhile()
    return future.result()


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
