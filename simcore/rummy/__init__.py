"""The one engine of `phase10`, `tiles-classic` and `tiles-quickplay`."""
