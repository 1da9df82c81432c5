"""One small network, which scores each of several options in a position, and fitting it."""
