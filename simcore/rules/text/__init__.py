"""Readers for phases, rows, hands and counts as people type them."""
