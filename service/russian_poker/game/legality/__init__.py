"""Whether a round could have been played under its rules. `review` is the entry point."""
