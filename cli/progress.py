"""Progress on standard error, if that is a terminal."""

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from rich import progress
from rich.console import Console

_UNNOTICED_SECONDS = 1.0


class _Status(progress.ProgressColumn, logging.Handler):
    """The pace of work that is counted. For any other, the time so far and the latest step."""

    def __init__(self, unit: str) -> None:
        progress.ProgressColumn.__init__(self)
        logging.Handler.__init__(self)
        self._unit, self._step, self._start = unit, "Working", time.monotonic()
        self._time_left = progress.TimeRemainingColumn()

    def emit(self, record: logging.LogRecord) -> None:
        self._step = record.getMessage() if record.levelno == logging.DEBUG else "Working"

    def render(self, task: Any) -> str:
        if task.total is None or task.finished:
            return f"{self._step}, {time.monotonic() - self._start:.0f} s"
        pace = f"{task.completed:,.0f} {self._unit}, {task.speed or 0:,.0f} a second"
        return f"{pace}, {self._time_left.render(task)} left"


@contextlib.contextmanager
def progress_bar(unit: str = "games") -> Iterator[Callable[[int, int], None] | None]:
    """It appears at the first report, or once the wait is long enough to notice."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    status, notes = _Status(unit), logging.getLogger("meldlab")
    bar = progress.Progress(
        progress.BarColumn(),
        status,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task, timer = bar.add_task("", total=None), threading.Timer(_UNNOTICED_SECONDS, bar.start)

    def advance(done: int, total: int) -> None:
        if bar.tasks[0].total is None or done < bar.tasks[0].completed:
            bar.reset(task, total=total, completed=done)
            bar.start()
        bar.update(task, total=total, completed=done)

    notes.addHandler(status)
    timer.start()
    try:
        yield advance
    finally:
        timer.cancel()
        timer.join()
        notes.removeHandler(status)
        if bar.live.is_started:
            bar.stop()


def waited_for(function: Callable[..., Any], *arguments: Any, **given: Any) -> Any:
    """Call a function that reports no progress of its own."""
    with progress_bar():
        return function(*arguments, **given)
