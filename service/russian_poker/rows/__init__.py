"""A box as a row: named fields of text, from a command line, a form or a spreadsheet."""
