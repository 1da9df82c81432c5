"""The features of `learned` in mahjong."""
