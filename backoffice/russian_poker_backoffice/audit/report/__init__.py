"""The audit of a whole log, for people to read."""
