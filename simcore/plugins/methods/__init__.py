"""All that a plug-in can ask its view. Each kernel is a method; docs/own-policy.md lists them.

Every argument is checked, and nothing here changes the game.
"""

from simcore.plugins.methods import mahjong, rummy, shared  # noqa: F401
from simcore.plugins.methods.registry import MAHJONG_METHODS, RUMMY_METHODS, Members

__all__ = ["MAHJONG_METHODS", "RUMMY_METHODS", "Members"]
