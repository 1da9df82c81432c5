"""The built-in policies but `search`, as one kernel for each strategy."""
