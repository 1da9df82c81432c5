"""The features of `learned` in the Phase 10 games."""
