"""Answers that take many games: arms on shared deals, their measures, odds, training."""
