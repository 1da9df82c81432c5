"""Timing on a machine whose speed wanders, and printing what was found."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from typing import Any

MELDLAB = [sys.executable, "-c", "from cli.main import meldlab; meldlab()"]


def best_seconds(contenders: Mapping[str, Callable[[], Any]], laps: int) -> dict[str, float]:
    """Run them in turn, lap after lap, so that all meet the same quiet moments."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(laps):
        for name, contender in contenders.items():
            start = time.perf_counter()
            contender()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def run(*command: object, **environment: str) -> float:
    """Run a process to its end, and return its peak memory in megabytes."""
    words = list(map(str, command))
    process = subprocess.Popen(words, env=os.environ | environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def show(what: str, figure: float, unit: str, goal: str = "") -> None:
    number = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"{what:<52}{number:>11} {unit:<23} {goal}".rstrip(), flush=True)
