"""Messages, and their translation into the user's language."""
