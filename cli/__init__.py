"""The command line: options, progress and printing. The work is done in `analysis`."""
