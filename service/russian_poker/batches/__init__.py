"""Many rounds at once: reading them, answering each, and adding them up."""
