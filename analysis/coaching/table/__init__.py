"""A real game, followed from one seat."""
