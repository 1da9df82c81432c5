"""What all games share: dice, the deck, seats, the log, and playing a batch of games."""
