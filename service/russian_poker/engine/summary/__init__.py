"""What a whole log comes to: its totals, its repeats and its patterns."""
