"""Settles and audits rounds of the casino game Russian Poker, exactly."""

from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine
from russian_poker.version import __version__

__all__ = ["Engine", "Problem", "__version__"]
