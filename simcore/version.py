"""The product's version, and the version of its behaviour."""

import functools
import hashlib
from pathlib import Path

__version__ = "1.6.0"

# Raised when the games of a seed change for every policy. A game's catalog has each policy's.
ENGINE_VERSION = 1


@functools.cache
def sources_digest(package: Path = Path(__file__).parent) -> str:
    digest = hashlib.sha256()
    for source in sorted([*package.rglob("*.py"), *package.rglob("*.toml")], key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()[:16]
