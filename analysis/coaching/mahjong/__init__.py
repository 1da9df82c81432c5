"""What is asked and said about mahjong."""
