"""Observations and actions as numbers, for one game or for many that are stepped at once."""
