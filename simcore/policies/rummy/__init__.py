"""The choices of the Phase 10 games. Each kernel is given a `View` and returns a move."""
