"""The choices of mahjong. Each kernel is given a `View` and returns a move."""
