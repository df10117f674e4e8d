"""Spreadsheets with a row for each box, in any order."""
