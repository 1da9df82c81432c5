"""The facts and tips of mahjong."""
