"""Search in mahjong."""
