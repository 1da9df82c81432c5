"""Every game behind one face: stepped move by move, or played by the million."""
