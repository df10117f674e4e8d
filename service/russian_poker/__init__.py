"""Settles and audits rounds of the casino game Russian Poker, exactly."""

__version__ = "1.0.0"
