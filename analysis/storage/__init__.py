"""Saved runs: their tables and manifest, and how they are written and checked."""

import lazy_loader

# Only a run that keeps tables pays for pyarrow.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
