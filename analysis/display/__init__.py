"""How a result shows itself: tables, plots and pages."""

import lazy_loader

# Matplotlib and pandas are imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
