"""Arms on shared deals: what comparisons, tuning and reports all are."""
