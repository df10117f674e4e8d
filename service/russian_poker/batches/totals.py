"""Moved to the back office."""

from russian_poker.batches.batch_summary import Currency
from russian_poker_backoffice.audit.summary import FEW_ROUNDS, CauseSet, Tally, causes_of

__all__ = ["FEW_ROUNDS", "CauseSet", "Currency", "Tally", "causes_of"]
