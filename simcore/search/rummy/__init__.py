"""Search in the Phase 10 games."""
