"""Moved to the back office."""

from russian_poker_backoffice.audit.details import AuditBrief, Discrepancy, RulesetName

__all__ = ["AuditBrief", "Discrepancy", "RulesetName"]
