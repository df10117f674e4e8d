"""A box on one line: in a spreadsheet, on the command line or from curl.

A file goes one way through here. `delimited` or `workbook` gives its rows, `header` and `columns`
say what each column holds, and `fates` says what each row is. `totals` checks those with money and
no round. The rows of boxes wait in `store` until `grouping` makes rounds of them, and `rounds`
turns each into the JSON that it would have been. Every row and column ends in one line of the
file's `account`.
"""
