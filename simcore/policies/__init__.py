"""Policies: named choices, the catalogue of them, and the user's own."""
