"""Methods that give the same answers about a hand, each quickest for some kind of goal."""
