"""How each game's goals appear in the tables of a run."""
