"""Threads, saving, memory and start-up, as a user meets them."""

import contextlib
import functools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import analysis
from benchmarks.games import in_y
from benchmarks.timer import MELDLAB, best_seconds, run, show

_GAMES, _TYPED_GAMES = 240_000, 2_000_000
_RELEASE_1_5 = "f2103c7"
_SIMULATE = ("simulate", "--games", 1)
_ADVISE = ("advise", "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W G8", "--phase", 1, "--seed", 1)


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
    words = [*MELDLAB, "simulate", "--games", _TYPED_GAMES, "--seed", 1, "--threads"]
    typed = best_seconds({str(n): functools.partial(run, *words, n) for n in (1, 2)}, 1)
    show("two threads", best["1"] / best["2"], "times one", "at least 1.85")
    show("the same from the command line", typed["1"] / typed["2"], "times one", "at least 1.85")
    show("saving, on one thread", best["1 saved"] / best["1"], "times not saving")
    show("saving, on two threads", best["2 saved"] / best["2"], "times not saving")


def measure_records() -> None:
    def record(level: str, games: int, folder: str | None) -> None:
        out = folder and tempfile.mkdtemp(dir=folder)
        analysis.simulate(games, seed=1, threads=1, record=level, out=out)

    with tempfile.TemporaryDirectory() as folder:
        cases = {
            "a game saved with --record decisions": ("decisions", 200, folder, "at most 750"),
            "with --record events": ("events", 10_000, folder, "at most 10"),
            'kept in memory with record="events"': ("events", 10_000, None, "at most 9"),
            'with record="rounds"': ("rounds", 60_000, None, "at most 2.2"),
        }
        cost = in_y({name: functools.partial(record, *case[:3]) for name, case in cases.items()}, 4)
    for name, (_, games, _, goal) in cases.items():
        show(name, cost[name] / games, "Y", goal)


def _saved_run(games: float) -> tuple[float, float, int]:
    """Seconds, peak megabytes, and bytes on disk."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        memory = run(*MELDLAB, "simulate", "--games", games, "--seed", 1, "--out", folder)
        seconds = time.perf_counter() - start
        return seconds, memory, sum(part.stat().st_size for part in Path(folder).rglob("*.parquet"))


def measure_memory() -> None:
    _saved_run(1)  # so that compiling is not counted
    _, memory, size = _saved_run(1e6)
    show("a million games saved", memory, "MB of memory", "at most 400")
    show("", size / 1e6, "MB on disk", "at most 400")


def measure_long_run() -> None:
    _saved_run(1)
    (seconds, memory, _), (long_seconds, long_memory, _) = _saved_run(1e6), _saved_run(1e7)
    show("ten million games saved", long_memory, "MB of memory", f"as for a million: {memory:.0f}")
    show("", long_seconds / seconds, "times the time", "at most 11")


def _check_out(commit: str, folder: str) -> bool:
    """It takes a clone of the repository."""
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        return True
    return False


def measure_start() -> None:
    def first_run(*words: object, source: str = ".") -> None:
        with tempfile.TemporaryDirectory() as cache, contextlib.chdir(source):
            run(*MELDLAB, *words, MELDLAB_CACHE=cache)

    def imports() -> None:
        run(sys.executable, "-c", "import numba, pandas, pyarrow")

    starts = {
        "import": imports,
        "help": lambda: run(*MELDLAB, "--help"),
        "simulate": lambda: run(*MELDLAB, *_SIMULATE),
        "advise": lambda: run(*MELDLAB, *_ADVISE),
    }
    firsts = {
        "first simulate": functools.partial(first_run, *_SIMULATE),
        "first advise": functools.partial(first_run, *_ADVISE),
    }
    with tempfile.TemporaryDirectory() as earlier:
        if _check_out(_RELEASE_1_5, earlier):
            firsts["1.5"] = functools.partial(first_run, *_ADVISE, source=earlier)
        best, unit = best_seconds(starts, 5) | best_seconds(firsts, 2), "times that import"
    show("importing numba, pandas and pyarrow", best["import"], "seconds")
    show("--help", best["help"] / best["import"], unit)
    show("simulate --games 1", best["simulate"] / best["import"], unit, "at most 1.5")
    show("the same on a first run", best["first simulate"] / best["import"], unit, "at most 15")
    show("advise", best["advise"], "seconds", "at most 3")
    show("the same on a first run", best["first advise"] / best["import"], unit)
    if "1.5" in best:
        show("", best["first advise"] / best["1.5"], "of release 1.5's time", "at most 0.6")
