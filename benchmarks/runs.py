"""Threads, saving, memory and start-up, as a user meets them."""

import functools
import shutil
import sys
import tempfile
import time
from pathlib import Path

import analysis
from benchmarks.timer import MELDLAB, best_seconds, run, show

_GAMES = 240_000


def measure_threads_and_saving() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def play(threads: int, saved: bool) -> None:
            out = tempfile.mkdtemp(dir=folder) if saved else None
            analysis.simulate(_GAMES, seed=1, threads=threads, out=out)

        cases = {
            f"{n}{saved}": functools.partial(play, n, bool(saved))
            for n in (1, 2)
            for saved in ("", " saved")
        }
        best = best_seconds(cases, 4)
    show("two threads", best["1"] / best["2"], "times one", "at least 1.85")
    show("saving, on one thread", best["1 saved"] / best["1"], "times not saving", "at most 1.6")
    show("saving, on two threads", best["2 saved"] / best["2"], "times not saving", "at most 1.6")


def _saved_run(games: float) -> tuple[float, float, int]:
    """Seconds, peak megabytes, and bytes on disk."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        memory = run(*MELDLAB, "simulate", "--games", games, "--seed", 1, "--out", folder)
        seconds = time.perf_counter() - start
        return seconds, memory, sum(part.stat().st_size for part in Path(folder).rglob("*.parquet"))


def measure_memory(long: bool) -> None:
    _saved_run(1)  # so that compiling is not counted
    seconds, memory, size = _saved_run(1e6)
    show("a million games saved", memory, "MB of memory", "under 600")
    show("", size / 1e6, "MB on disk")
    if long:
        long_seconds, long_memory, _ = _saved_run(1e7)
        show("ten million games saved", long_memory / memory, "times the memory", "at most 1.2")
        show("", long_seconds / seconds, "times the time", "at most 11")


def measure_start() -> None:
    def first_run() -> None:
        cache = tempfile.mkdtemp()
        run(*MELDLAB, "simulate", "--games", 1, MELDLAB_CACHE=cache)
        shutil.rmtree(cache)

    starts = {
        "import": lambda: run(sys.executable, "-c", "import numba, pandas, pyarrow"),
        "help": lambda: run(*MELDLAB, "--help"),
        "warm": lambda: run(*MELDLAB, "simulate", "--games", 1),
    }
    best = best_seconds(starts, 7) | best_seconds({"first": first_run}, 2)
    show("importing numba, pandas and pyarrow", best["import"], "seconds")
    show("--help", best["help"] / best["import"], "times that import")
    show("simulate --games 1", best["warm"] / best["import"], "times that import", "at most 1.5")
    show(
        "the same on a first run", best["first"] / best["import"], "times that import", "at most 40"
    )
