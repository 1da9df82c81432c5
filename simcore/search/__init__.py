"""Playouts from determinizations, racing moves on them, and the chance to win."""
