"""Optimal solitaire play: one player, one phase, and every draw from the cards not in hand."""
