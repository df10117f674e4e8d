"""Moved to the back office."""

from russian_poker_backoffice.audit.details import Brief, brief_of
from russian_poker_backoffice.audit.summary import LogSummary

__all__ = ["Brief", "LogSummary", "brief_of"]
