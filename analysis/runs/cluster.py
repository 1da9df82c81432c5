"""Workers on a Dask cluster."""

import contextlib
import logging
import time
import weakref
from collections.abc import Iterator
from typing import Any

from analysis.runs.chunks import Chunk, Task, play_chunk
from simcore.errors import InputError, quoted
from simcore.simulator import Job
from simcore.version import __version__, sources_digest

_CONNECT_SECONDS = 5
_SECONDS_WITHOUT_WORKERS = 30


def _our_version() -> str:
    return f"{__version__} (build {sources_digest()[:8]})"


def _require_version(theirs: str, ours: str, worker: str) -> None:
    if theirs != ours:
        raise InputError(
            f"{worker} has meldlab {theirs}, and this machine has {ours}. "
            "Install the same version on every worker."
        )


def _play_remotely(task: Task, version: str) -> Chunk:
    _require_version(_our_version(), version, "A worker that joined late")
    return play_chunk(task)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A cluster needs Dask. In the project's folder, run: pip install '.[cluster]'"
        ) from None
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {quoted(address)} ({error}). "
            "Start one with `dask scheduler`, and give its address like tcp://HOST:8786."
        ) from None


class Cluster:
    def __init__(self, scheduler: Any) -> None:
        """`scheduler` is an address, or a `distributed.Client` that stays its owner's to close."""
        self._owns_client = isinstance(scheduler, str)
        if not (scheduler.strip() if self._owns_client else hasattr(scheduler, "submit")):
            raise InputError("The scheduler is an address like tcp://HOST:8786, or a Dask Client.")
        self._client = _connect(scheduler) if self._owns_client else scheduler
        self._futures: weakref.WeakSet[Any] = weakref.WeakSet()
        self.size = 1

    def prepare(self, job: Job) -> None:
        def installed_version() -> str:  # sent by value, for a worker may lack meldlab
            try:
                from analysis.runs.cluster import _our_version as version
            except ImportError:
                return "not installed"
            return version()

        self._await_workers()
        for worker, version in self._client.run(installed_version, on_error="ignore").items():
            _require_version(version, _our_version(), f"The worker {worker}")

    def _await_workers(self) -> None:
        deadline, told = time.monotonic() + _SECONDS_WITHOUT_WORKERS, False
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise InputError("The scheduler has no workers. Start some: dask worker ADDRESS")
            if not told:
                logging.getLogger("meldlab").info("Waiting for a worker to join the scheduler.")
            told = True
            time.sleep(0.2)
        self.size = threads

    def submit(self, task: Task) -> Any:
        with self._watching():
            future = self._client.submit(_play_remotely, task, _our_version(), pure=False)
        self._futures.add(future)
        return future

    def result(self, future: Any) -> Chunk:
        with self._watching():
            while True:
                try:
                    return future.result(timeout=1)
                except TimeoutError:
                    self._await_workers()

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The cluster failed ({type(error).__name__}: {error}). Check the scheduler and "
                "its workers, and run the command again: a saved run resumes."
            ) from error

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone
            if self._owns_client:
                self._client.close(timeout=0.5)
            else:
                self._client.cancel(list(self._futures))
