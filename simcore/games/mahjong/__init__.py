"""The rules of `mahjong`."""
