"""The one set of rules behind `phase10`, `tiles-classic` and `tiles-quickplay`."""
