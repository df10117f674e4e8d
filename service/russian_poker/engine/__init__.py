"""The engine: settles, audits and advises, a round or a whole log at a time."""
