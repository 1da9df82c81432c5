"""How the Phase 10 games describe themselves."""
