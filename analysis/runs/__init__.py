"""The one runner, and its workers: threads or a cluster."""
