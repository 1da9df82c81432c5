"""A game as a page shows it: plain data to draw, and the lines that its buttons tell."""
