"""Learning environments. They need the extra `rl`."""

import lazy_loader

# Each is imported on first use, with its library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
