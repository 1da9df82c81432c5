"""Advice on one position."""
