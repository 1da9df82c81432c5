"""The user's own policies: what they may see, and how they are compiled or interpreted."""

import lazy_loader

# Most runs never need to set the compiler up for them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
