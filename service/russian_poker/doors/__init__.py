"""The front doors: the command and the HTTP service."""
