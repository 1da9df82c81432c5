"""What is asked and said about the Phase 10 games."""
