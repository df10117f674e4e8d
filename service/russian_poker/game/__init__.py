"""The game itself: a round goes through `legality`, then `settlement`."""
