"""The statement of one round, for people to read. `statement.statement_of` assembles it."""
