"""Play games: by the million, one move at a time, or out from a position."""
