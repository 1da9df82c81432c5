"""For a player: advice on a position, a game against bots, and the price of each decision."""
