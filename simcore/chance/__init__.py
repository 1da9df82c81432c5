"""The chance to win a game from its standings: a small network, and fitting it."""
