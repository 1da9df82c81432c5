"""Saved runs: their tables and manifest, and how they are written and checked."""
