"""The one import of pandas that the results share."""

from pandas import DataFrame

__all__ = ["DataFrame"]
