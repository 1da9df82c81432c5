"""A progress bar on standard error, if that is a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

from rich import progress
from rich.console import Console


@contextlib.contextmanager
def progress_bar(unit: str = "games") -> Iterator[Callable[[int, int], None] | None]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return

    class Rate(progress.ProgressColumn):
        def render(self, task: Any) -> str:
            return f"{task.completed:,.0f} {unit}, {task.speed or 0:,.0f} a second,"

    columns = (progress.BarColumn(), Rate(), progress.TimeRemainingColumn(), "left")
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task = bar.add_task("")

    def advance(done: int, total: int) -> None:
        if not bar.live.is_started or done < bar.tasks[0].completed:
            bar.reset(task, total=total, completed=done)
            bar.start()
        bar.update(task, total=total, completed=done)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
