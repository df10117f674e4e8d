"""Finding the rules that a table really followed, from what it paid."""
