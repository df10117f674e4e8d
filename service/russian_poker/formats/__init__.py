"""Reading and writing: JSON, rows and ruleset files into the game's records, and answers out."""
