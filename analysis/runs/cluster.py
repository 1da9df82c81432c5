"""Workers on a Dask cluster."""

import contextlib
import importlib
import logging
import time
import weakref
from asyncio import CancelledError
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import numpy as np

from analysis.runs.chunks import Work
from analysis.runs.threads import Pool, result_of
from simcore.errors import InputError, optional_library, quoted
from simcore.simulation.simulator import Job
from simcore.version import __version__, sources_digest

_CONNECT_SECONDS = 5
_SECONDS_WITHOUT_WORKERS = 30
_DOWNLOADS = 4
_NEVER_STOP = np.zeros(1, bool)


def _our_version() -> str:
    build = sources_digest()[:6] + sources_digest(Path(__file__).parents[1])[:6]
    return f"{__version__} (build {build})"


def _require_version(theirs: str, ours: str, worker: str) -> None:
    if theirs != ours:
        raise InputError(
            f"{worker} has meldlab {theirs}, and this machine has {ours}. "
            "Install the same version on every worker."
        )


def _play_remotely(work: Work, version: str) -> Any:
    """A fault in the games comes back as a value, so that nobody blames the cluster for it."""
    try:
        _require_version(_our_version(), version, "A worker that joined late")
        return work(_NEVER_STOP)
    except Exception as error:
        return error


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs a traceback for each broken connection, and we explain the failure ourselves."""
    logs = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [log.level for log in logs]
    for log in logs:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in zip(logs, levels, strict=True):
            log.setLevel(level)


def _connect(address: str) -> Any:
    distributed = optional_library("distributed", "cluster")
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
        self._downloads, self._on_close = Pool(_DOWNLOADS), contextlib.ExitStack()
        if self._owns_client:
            self._on_close.enter_context(_hushed())
        self._counted = self._staffed = time.monotonic()
        self._told, self.size = False, 1

    def prepare(self, job: Job) -> None:
        def installed_version() -> str:  # sent by value, for a worker may lack meldlab
            try:
                return str(importlib.import_module("analysis.runs.cluster")._our_version())
            except ImportError:
                return "not installed"

        with self._watching():
            if not self._count_threads():  # an adaptive cluster starts workers only for a task
                result_of(self._submit(installed_version), self._count_threads)
            versions = self._client.run(installed_version, on_error="ignore")
        for worker, version in versions.items():
            _require_version(version, _our_version(), f"The worker {worker}")

    def _count_threads(self) -> int:
        threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        is_adaptive = getattr(self._client.cluster, "_adaptive", None)  # it may wait in a queue
        if threads:
            self.size, self._staffed = threads, self._counted
        elif self._counted > self._staffed + _SECONDS_WITHOUT_WORKERS and not is_adaptive:
            raise InputError("The scheduler has no workers. Start some: dask worker ADDRESS")
        elif not self._told:
            self._told = True
            logging.getLogger("meldlab").info("Waiting for a worker to join the scheduler.")
        return threads

    def _submit(self, *call: Any) -> Future[Any]:
        future = self._client.submit(*call, pure=False)
        self._futures.add(future)
        return self._downloads.submit(future.result)  # a timeout would begin the download again

    def submit(self, work: Work) -> Future[Any]:
        with self._watching():
            return self._submit(_play_remotely, work, _our_version())

    def result(self, future: Future[Any]) -> Any:
        with self._watching():
            if time.monotonic() > self._counted + 1:  # more workers may have joined
                self._count_threads()
            outcome = result_of(future, self._count_threads)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @contextlib.contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (Exception, CancelledError) as error:
            cause = " ".join(str(error).split()) or type(error).__name__
            raise InputError(
                f"The cluster failed ({cause}). Check the scheduler and its workers, and run the "
                "command again: a saved run resumes."
            ) from error

    def close(self) -> None:
        with contextlib.suppress(Exception):  # the scheduler may be gone
            if self._owns_client:
                self._client.close(timeout=0.5)
            else:
                self._client.cancel(list(self._futures))
        self._downloads.close()
        self._on_close.close()
