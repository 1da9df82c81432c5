"""The Phase 10 games as text."""
