"""Slow work, which goes on in the background while a page asks whether it is done."""

import functools
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from analysis.runs.runner import Progress
from simcore.errors import Stopped

_MOST_KEPT = 64  # results of each kind
_PATIENCE = 1.0  # seconds for which one request waits
T = TypeVar("T")


class Pending(Exception):
    """Ask again. `share` is how much is done, if that is known."""

    def __init__(self, share: float | None) -> None:
        self.share = share


@dataclass
class _Job:
    future: Future[Any] = field(default_factory=Future)
    share: float | None = None


class Jobs:
    """Each kind has a thread of its own, so that a review keeps no hint waiting."""

    def __init__(self) -> None:
        self._lock, self._is_closed = threading.Lock(), False
        self._pools: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
        self._jobs: dict[str, dict[Hashable, _Job]] = defaultdict(dict)

    def result(
        self, kind: str, key: Hashable, work: Callable[[Progress], T], wait: bool = True
    ) -> T:
        with self._lock:
            jobs = self._jobs[kind]
            if not (job := jobs.pop(key, None)) or job.future.cancelled():
                for earlier in jobs.values():  # whoever still wants one asks for it again
                    earlier.future.cancel()
                job = _Job()
                job.future = self._pools[kind].submit(work, functools.partial(self._report, job))
            jobs[key] = job
            for old in list(jobs)[:-_MOST_KEPT]:
                del jobs[old]
        try:
            return cast(T, job.future.result(_PATIENCE if wait else 0))
        except (TimeoutError, CancelledError):
            raise Pending(job.share) from None
        except Exception:
            with self._lock:
                jobs.pop(key, None)  # the cause may pass
            raise

    def _report(self, job: _Job, done: int, total: int) -> None:
        if self._is_closed:
            raise Stopped
        job.share = done / max(total, 1)

    def close(self) -> None:
        self._is_closed = True
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
