"""Four methods that give the same answers about one goal, each quickest for some kind of goal."""
