"""The product's version, and the version of its behaviour."""

__version__ = "1.0.0"

# Raised whenever a seed's games change, so that a saved run is never extended with other games.
ENGINE_VERSION = 1
