"""Which move is best, and why; and what a move that was made gave away."""
