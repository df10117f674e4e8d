"""Moved to `html` and `text`."""

from russian_poker.rules_sheet.html import SHEET_POLICY, SHEET_STYLE_SOURCE, sheet_html
from russian_poker.rules_sheet.text import heading_text, sheet_text

__all__ = ["SHEET_POLICY", "SHEET_STYLE_SOURCE", "heading_text", "sheet_html", "sheet_text"]
