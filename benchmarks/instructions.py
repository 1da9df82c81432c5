"""The instructions of a game, which Valgrind counts with none of a clock's noise."""

import os
import platform
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor

from benchmarks.timer import MELDLAB, show

_GAMES = 20_000
# Valgrind knows no AVX-512, and must find the code compiled already.
_PLAIN_PROCESSOR = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}


def _simulate(games: int, *under: str) -> str:
    settings = _PLAIN_PROCESSOR if platform.machine() == "x86_64" else {}
    words = [*under, *MELDLAB, "simulate", f"--games={games}", "--seed=1", "--threads=1"]
    environment = os.environ | settings | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(words, env=environment, capture_output=True, text=True, check=True).stderr


def _instructions(games: int) -> int:
    with tempfile.NamedTemporaryFile() as out:
        tool = ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={out.name}"]
        _simulate(games, "valgrind", *tool)
        return int(re.findall(r"summary: (\d+)", out.read().decode())[-1])


def measure_instructions() -> None:
    if not shutil.which("valgrind"):
        print("Valgrind is not installed, so instructions are not counted.")
        return
    _simulate(1)
    with ThreadPoolExecutor() as pool:
        start, more = pool.map(_instructions, [100, 100 + _GAMES])
    show("phase10, four greedy players", (more - start) / _GAMES, "instructions a game")
