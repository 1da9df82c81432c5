"""Run games and answer questions about them. docs/python.md describes the API."""

import lazy_loader

from analysis.registration import register_with_gymnasium

# The names are in __init__.pyi. Each is imported on first use, with the libraries that it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

register_with_gymnasium()
