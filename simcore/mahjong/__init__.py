"""The engine of `mahjong`."""
