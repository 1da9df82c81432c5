"""The facts and tips of the Phase 10 games."""
