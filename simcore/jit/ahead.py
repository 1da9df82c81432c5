"""Compile kernels before they are needed, in helper processes that fill the same cache.

Numba compiles one kernel at a time in a process. A helper only saves time: whatever it has not
begun, the process that needs it compiles for itself.
"""

import contextlib
import importlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable

from simcore.jit.cache import cache_folder
from simcore.jit.kernel import Build

_MOST_HELPERS = 4  # each takes a second to start, and the largest kernel takes six
_handed_out: set[Build] = set()
_helpers: list[subprocess.Popen[bytes]] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def compile_ahead(builds: Iterable[Build]) -> None:
    """It returns at once. List the large ones first, and last those that the caller needs first."""
    new = [build for build in dict.fromkeys(builds) if build not in _handed_out]
    _handed_out.update(new)
    if cache_folder() and (missing := [build for build in new if build.is_missing()]):
        helpers = min(max(cores() - 1, 1), _MOST_HELPERS, len(missing))
        for first in range(helpers):
            with contextlib.suppress(OSError):
                _start_helper(missing[first::helpers])


def _start_helper(builds: list[Build]) -> None:
    helper = subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__}; {__name__}._help()"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _helpers.append(helper)
    assert helper.stdin
    pickle.dump([name for name in list(sys.modules) if name.startswith("simcore.")], helper.stdin)
    pickle.dump(builds, helper.stdin)
    helper.stdin.flush()


def _help() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    for module in pickle.load(sys.stdin.buffer):  # which make the kernels that have no name there
        importlib.import_module(module)
    builds = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for build in builds:
        if build.is_missing() and not build.is_being_compiled():
            build.compiled()
    os._exit(0)


def _end_with_parent() -> None:
    """The pipe closes however the parent ends."""
    sys.stdin.buffer.read()
    os._exit(0)
