"""Speed, memory and playing strength. docs/performance.md has the figures."""
