"""One file for each command."""

import lazy_loader

# Imported on first use, so that --help need not wait for Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
