"""Self-play, from which `learned` gets its networks."""
