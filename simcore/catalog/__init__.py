"""The policies that each game offers: reading one from its text, and making it ready to play."""
