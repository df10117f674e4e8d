"""Settlements and audits for people to read: in a terminal, on paper or in a spreadsheet."""
