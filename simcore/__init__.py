"""Cards, rules, meld checks and the games, on integer arrays. docs/python.md describes the API."""

import lazy_loader

# The names are in __init__.pyi. Each is imported on first use, so `--help` need not wait for Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
