"""Compiling in helper processes."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

PRELUDE = """
import logging, sys, time
from simcore.engine.streams import key_of, style_of
from simcore.jit import UInt64, ahead
from simcore.jit.kernel import Build
logging.basicConfig(level=logging.INFO)
small = Build(key_of, (int, int), True)
"""


def python(code):
    settings = os.environ | {"MELDLAB_CACHE": str(Path("cache").absolute())}
    words = [sys.executable, "-c", PRELUDE + code]
    return subprocess.run(words, env=settings, capture_output=True, text=True, check=True)


def test_a_helper_fills_the_cache_and_none_starts_once_it_is_full():
    first = python(
        "ahead.compile_ahead([small]); print(small.is_missing(), ahead._helpers[0].wait(), "
        "small.is_missing(), key_of(1, 2))"
    )
    second = python("ahead.compile_ahead([small]); print(ahead._helpers, key_of(1, 2))")
    assert first.stdout.split()[:3] == ["True", "0", "False"]
    assert second.stdout.split() == ["[]", first.stdout.split()[3]]
    assert "Compiling" not in first.stderr + second.stderr


@pytest.mark.thorough
def test_a_helper_ends_with_a_parent_that_is_killed():
    found = python(
        "import os, simcore; from simcore.simulation.evaluator import compile_for_advice\n"
        "compile_for_advice(simcore.load_rules()); print(ahead._helpers[0].pid, flush=True)\n"
        "os._exit(0)"
    )
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if psutil.Process(int(found.stdout)).status() == psutil.STATUS_ZOMBIE:
                break
        except psutil.NoSuchProcess:
            break
        time.sleep(0.1)
    assert not list(Path("cache").rglob("*play_out_moves*"))
    assert time.monotonic() < deadline


@pytest.mark.thorough
def test_a_kernel_that_another_process_has_claimed_is_waited_for():
    found = python(
        "import threading\n"
        "with small._in_cache()._lock(0):\n"
        "    waiting = threading.Thread(target=small.compiled); waiting.start(); time.sleep(3)\n"
        "    print(small.is_being_compiled(), small.is_missing())\n"
        "waiting.join(); print(small.is_being_compiled(), small.is_missing())"
    )
    assert found.stdout.split() == ["True", "True", "False", "False"]
    assert found.stderr.count("Compiling the code that this needs.") == 1
