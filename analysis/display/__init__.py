"""How a result shows itself: tables, plots and pages."""
