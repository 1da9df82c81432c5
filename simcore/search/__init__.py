"""Playouts from determinizations, and racing moves on them."""
