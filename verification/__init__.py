"""The proof over every hand. Run it with `make verify`."""
