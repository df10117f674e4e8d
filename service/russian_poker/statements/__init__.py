"""The statement of one round, for people to read: in a terminal, on screen or on paper."""
