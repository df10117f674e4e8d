"""The `audit` and `settle` commands, from a log to its report."""
