"""Where compiled kernels and solved tables are kept between runs."""

import contextlib
import functools
import gc
import hashlib
import logging
import os
import pickle
import re
import shutil
import sys
import threading
import time
import uuid
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import numba
import platformdirs
from numba.core import serialize, sigutils
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from simcore.jit import inlined
from simcore.jit.dependencies import digest_of
from simcore.version import __version__, sources_digest

_FOLDER_NAME = re.compile("[0-9a-f]{16}")
_FILE_NAME = re.compile(r"(simcore|solitaire|chances)\..+|[0-9a-f]{32}\.partial")
_FOLDERS_KEPT, _SECONDS_KEPT = 8, 30 * 24 * 3600
_IDLE_SETTINGS = re.compile("THREAD|CACHE|CUDA|WARN|COLOR|TRACEBACK")  # which change no code
_PATIENCE = 60  # seconds, for another process to compile one kernel
_NOTICED_SECONDS = 1.5

_log = logging.getLogger("meldlab")
_waits: list[float] = []  # for each kernel that had to be compiled


def _compiler_settings() -> list[tuple[str, str]]:
    settings = [(name, repr(value)) for name, value in vars(numba.config).items() if name.isupper()]
    return sorted(setting for setting in settings if not _IDLE_SETTINGS.search(setting[0]))


@functools.cache
def cache_folder() -> Path | None:
    """The folder for this release and its compiler, or None if it cannot be written."""
    root = os.environ.get("MELDLAB_CACHE") or platformdirs.user_cache_dir("meldlab")
    compiler = sources_digest(Path(__file__).parent), numba.__version__, llvmlite.__version__
    key = hashlib.sha256(f"{__version__} {sys.version} {compiler} {_compiler_settings()}".encode())
    folder = Path(root, key.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except OSError:
        return None
    with contextlib.suppress(OSError):  # another process may be tidying too
        _remove_unused(folder.parent)
    return folder


def _remove_unused(root: Path) -> None:
    """The root may be a folder of the user's, so only what is plainly ours goes."""
    used = {
        path: path.stat().st_mtime for path in root.iterdir() if _FOLDER_NAME.fullmatch(path.name)
    }
    for place, folder in enumerate(sorted(used, key=used.__getitem__, reverse=True)):
        is_old = place >= _FOLDERS_KEPT or used[folder] < time.time() - _SECONDS_KEPT
        if is_old and folder.is_dir() and all(map(_FILE_NAME.fullmatch, os.listdir(folder))):
            shutil.rmtree(folder)


def remember(name: str, content: bytes) -> None:
    """Store a file whole or not at all. A full disk only costs the work again next time."""
    if folder := cache_folder():
        partial = folder / f"{uuid.uuid4().hex}.partial"
        try:
            partial.write_bytes(_checksum(content) + content)
            partial.replace(folder / name)
        except OSError:
            with contextlib.suppress(OSError):
                partial.unlink()


def recall(name: str) -> bytes | None:
    """What was stored under this name, unless it is absent or damaged."""
    folder = cache_folder()
    try:
        stored = (folder / name).read_bytes() if folder else b""
    except OSError:
        return None
    return stored[4:] if stored[:4] == _checksum(stored[4:]) else None


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


class CacheEntry(NamedTuple):
    """One compiled kernel. A process claims it while compiling it, so that no other does too."""

    name: str

    def exists(self) -> bool:
        return bool((folder := cache_folder()) and (folder / self.name).exists())

    def _lock(self, seconds: float) -> Any:
        import filelock  # which a warm start does without

        return filelock.FileLock(f"{cache_folder()}/{self.name}.lock", seconds)

    def is_claimed(self) -> bool:
        with contextlib.suppress(OSError), self._lock(0):
            return False
        return True

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """It first waits for any other process that has it, unless that seems to be stuck."""
        with contextlib.ExitStack() as stack:
            if not self.exists():
                stack.enter_context(_compiling())
                if cache_folder():
                    with contextlib.suppress(OSError):
                        stack.enter_context(self._lock(_PATIENCE))
            yield


@contextlib.contextmanager
def _compiling() -> Iterator[None]:
    """A wait that is too short to notice goes unannounced, unless every run will repeat it."""
    if not cache_folder():
        _announce_compilation()
    _log.debug("Compiling part %d", len(_waits) + 1)
    announcing = threading.Timer(_NOTICED_SECONDS - sum(_waits), _announce_compilation)
    announcing.daemon, start = True, time.monotonic()
    announcing.start()
    was_collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and looking through them costs 4%
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
        announcing.cancel()
        _waits.append(time.monotonic() - start)


@functools.cache
def _announce_compilation() -> None:
    later = (
        "It is saved, so the same work starts quickly next time."
        if cache_folder()
        else "Set MELDLAB_CACHE to a writable folder to keep the result."
    )
    _log.info("Compiling the code that this needs. %s", later)


class KernelCache(NullCache):
    """One file for each compiled signature, named by all that its code depends on.

    Numba's own cache shares an index between signatures, which two processes can corrupt, and
    loads the whole compiler before it reads a file, which makes a warm start a third longer.
    """

    def __init__(self, function: Any, variant: str) -> None:
        self._function = function
        self._name = f"{function.__module__}.{function.__name__}.{variant}"
        self._reduced: Any
        self._rebuilt: Any
        self._reduced, self._rebuilt = (
            (inlined.reduced, inlined.rebuilt)
            if variant == "inner"
            else (CompileResult._reduce, CompileResult._rebuild)
        )

    def entry(self, signature: Any, codegen: Any) -> CacheEntry:
        parameters, _ = sigutils.normalize_signature(signature)
        digest = digest_of(self._function, *parameters)
        key = hashlib.sha256(f"{parameters} {digest} {codegen.magic_tuple()}".encode())
        return CacheEntry(f"{self._name}.{key.hexdigest()[:16]}")

    def load_overload(self, signature: Any, context: Any) -> Any:
        stored = recall(self.entry(signature, context.codegen()).name)
        return self._rebuilt(context, *pickle.loads(stored)) if stored else None

    def save_overload(self, signature: Any, result: Any) -> None:
        remember(self.entry(signature, result.codegen).name, serialize.dumps(self._reduced(result)))
