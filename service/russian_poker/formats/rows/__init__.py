"""A box on one line, for spreadsheets, the command line and curl. It becomes a round's JSON."""
