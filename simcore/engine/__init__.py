"""What all games share: random streams, the deck, seats, the log, and the protocol of a game."""
