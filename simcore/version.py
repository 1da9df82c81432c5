"""The product's version, and the version of its behaviour."""

import functools
import hashlib
from pathlib import Path

__version__ = "1.1.0"

# Raised whenever a seed's games change, so that a saved run is never extended with other games.
ENGINE_VERSION = 1
# Raised in its place when only those of `search` change, which leaves all other runs extensible.
SEARCH_VERSION = 2


@functools.cache
def sources_digest() -> str:
    digest = hashlib.sha256()
    for source in sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix):
        digest.update(source.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()[:16]
