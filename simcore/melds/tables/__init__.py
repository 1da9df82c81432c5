"""Python that turns goals into the integer tables which the methods read."""
