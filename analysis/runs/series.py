"""Carry a job forward, keeping its sums, and its tables on disk or in memory if asked."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any, Self

from analysis import display, storage
from analysis.runs.chunks import Chunk, Counter
from analysis.runs.runner import Runner, smallest_part
from analysis.stats.sums import Sums, added
from analysis.storage.columns import LEVELS, layout_of
from analysis.storage.disk import Folder, folder_of
from analysis.storage.manifest import Manifest, new_manifest
from simcore.errors import InputError, quoted, suggestion
from simcore.simulation.simulator import Job

_MOST_UNSAVED_SECONDS = 30


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result for the games finished until then, if there were any."""

    def __init__(self, result: Any) -> None:
        self.result = result


def earlier_run(out: Folder | None) -> Manifest:
    """The manifest of the run that `out` would resume, or nothing."""
    return {} if out is None else storage.writer.saved_manifest(folder_of(out)) or {}


def read_record(record: str | None, out: Folder | None, earlier: Manifest) -> str | None:
    if record is not None and record not in list(LEVELS):
        raise InputError(f"Cannot record {quoted(record)}. {suggestion(str(record), LEVELS)}")
    return record or (None if out is None else earlier.get("record", "rounds"))


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that the folder and the sums never disagree."""
    if threading.current_thread() is not threading.main_thread() or not signal.getsignal(
        signal.SIGINT
    ):
        yield
        return
    pressed = []
    previous = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if pressed:
        signal.raise_signal(signal.SIGINT)


class Series:
    def __init__(self, runner: Runner, job: Job, counter: Counter, record: str | None) -> None:
        self.runner, self.job, self._counter, self._record = runner, job, counter, record
        self._tables = layout_of(record, job.rules) if record else {}
        self._kept: list[dict[str, Any]] = []
        self._writer: Any = None
        self.deals = self.resumed_deals = self._kept_bytes = 0
        self.sums: Sums = {}
        self.seconds = 0.0

    @contextlib.contextmanager
    def begun(self, command: str, deals: int, out: Folder | None) -> Iterator[Self]:
        """Get ready for so many deals in all, from where the run in `out` has come to."""
        with contextlib.ExitStack() as stack:
            if out is not None and self._record:
                games = deals * len(self.job.seatings)
                wanted = new_manifest(self.job, command, self._record, games)
                self._writer = storage.writer.RunWriter(folder_of(out), self.job, wanted)
            self.runner.prepare(self.job)
            if self._writer:
                stack.enter_context(self._writer)
                self.deals = self.resumed_deals = self._writer.games // len(self.job.seatings)
                self.sums = self._writer.sums
            yield self

    def play_until(self, deals: int) -> None:
        start, saved_at = time.perf_counter() - self.seconds, time.monotonic()
        run_id, left = self._writer.run_id if self._writer else "", range(self.deals, deals)
        try:
            for chunk in self.runner.chunks(self.job, left, self._counter, self._tables, run_id):
                if chunk.parts and not self._writer:
                    self._check_memory(chunk, deals)
                if isinstance(chunk.parts.get("games"), bytes):
                    self._save()  # the pieces before it, so that it need not be encoded again
                with uninterrupted():
                    if chunk.parts:
                        self._kept.append(chunk.parts)
                    self.deals, self.sums = chunk.deals.stop, added(self.sums, chunk.sums)
                    self.seconds = time.perf_counter() - start
                is_due = time.monotonic() - saved_at > _MOST_UNSAVED_SECONDS
                if self._writer and (is_due or len(self._unsaved) >= smallest_part(self.job)):
                    self._save()
                    saved_at = time.monotonic()
        finally:
            self._save()

    @property
    def _unsaved(self) -> range:
        return range(self._writer.games, self.deals * len(self.job.seatings))

    def _save(self) -> None:
        """Slow games come in small pieces, which are saved together."""
        if self._writer and self._kept:
            with uninterrupted():
                pieces, self._kept = self._kept, []
                self._writer.add(self._unsaved, pieces, self.sums)

    def _check_memory(self, chunk: Chunk, deals: int) -> None:
        self._kept_bytes += sum(part.get_total_buffer_size() for part in chunk.parts.values())
        remedy = "Record fewer games, or save them with out=FOLDER and read that in batches."
        storage.frames.check_memory(self._kept_bytes / chunk.deals.stop * deals, remedy)

    @property
    def games_per_second(self) -> float | None:
        played = (self.deals - self.resumed_deals) * len(self.job.seatings)
        return played / self.seconds if played else None

    def take_tables(self) -> dict[str, "display.DataFrame"]:
        """Those that were kept in memory, which are handed over once."""
        if not self._kept:
            return {}
        frame_of = storage.frames.frame_of
        return {name: frame_of([parts.pop(name) for parts in self._kept]) for name in self._tables}
