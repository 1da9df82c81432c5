"""Learning environments. They need the extra `rl`."""
