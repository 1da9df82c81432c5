"""Where compiled kernels and solved tables are kept between runs."""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import sys
import tempfile
import uuid
import zlib
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from simcore.version import sources_digest


@functools.cache
def cache_folder() -> Path | None:
    """The folder for this version of the code, or None if it cannot be written."""
    root = os.environ.get("MELDLAB_CACHE") or platformdirs.user_cache_dir("meldlab")
    # A kernel holds its callees, so any change to the sources needs a new folder.
    setting = f"{sources_digest()} {sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}"
    folder = Path(root, hashlib.sha256(setting.encode()).hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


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


@functools.cache
def _announce_compilation() -> None:
    later = (
        "This happens once."
        if cache_folder()
        else "Set MELDLAB_CACHE to a writable folder to keep the result."
    )
    logging.getLogger("meldlab").info("Compiling for this machine. %s", later)


class KernelCache(NullCache):
    """One file for each compiled signature.

    Numba's own cache shares an index between signatures, which two processes can corrupt, and
    loads the whole compiler before it reads a file, which would be most of a warm start.
    """

    def __init__(self, function: Any, variant: str) -> None:
        self._name = f"{function.__module__}.{function.__name__}.{variant}"

    def _file_name(self, signature: Any, codegen: Any) -> str:
        key = hashlib.sha256(f"{signature} {codegen.magic_tuple()}".encode())
        return f"{self._name}.{key.hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        stored = recall(self._file_name(signature, context.codegen()))
        if not stored:
            _announce_compilation()
            return None
        return CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        remember(self._file_name(signature, result.codegen), serialize.dumps(result._reduce()))
