"""The instructions of a game, which Valgrind counts with none of a clock's noise."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

from benchmarks.games import MANY_LAYOUTS
from benchmarks.timer import MELDLAB, show

_CASES = {
    "phase10, four greedy": ([], 20_000),
    "phase10, four expert": (["--policy=expert"], 5000),
    "phases with many layouts": ([f"--set=phases={MANY_LAYOUTS.split(', ')}"], 5000),
}
# Valgrind knows no AVX-512, and must find the code compiled already.
_PLAIN_PROCESSOR = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}


def _simulate(options: list[str], games: int, *under: str) -> str:
    settings = _PLAIN_PROCESSOR if platform.machine() == "x86_64" else {}
    words = [*under, *MELDLAB, "simulate", *options, f"--games={games}", "--seed=1", "--threads=1"]
    environment = os.environ | settings | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(words, env=environment, capture_output=True, text=True, check=True).stderr


def _instructions(options: list[str], games: int) -> int:
    with tempfile.NamedTemporaryFile() as out:
        tool = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={out.name}"]
        _simulate(options, games, "valgrind", *tool)
        return int(re.findall(r"summary: (\d+)", out.read().decode())[-1])


def measure_instructions() -> None:
    if not shutil.which("valgrind"):
        print("Valgrind is not installed, so instructions are not counted.")
        return
    for name, (options, games) in _CASES.items():
        _simulate(options, 1)
        with ThreadPoolExecutor() as pool:
            start, more = pool.map(_instructions, [options] * 2, [100, 100 + games])
        show(name, (more - start) / games, "instructions a game")
