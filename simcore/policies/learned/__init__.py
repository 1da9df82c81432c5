"""`learned`: a network scores each move, from features of the view and of the move."""
