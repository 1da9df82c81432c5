"""Facts about a position, and tips that are written in them."""
