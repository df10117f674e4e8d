"""Moved to `amounts`."""

from russian_poker.check.amounts import contradiction, marks_in, quoted_marks

__all__ = ["contradiction", "marks_in", "quoted_marks"]
