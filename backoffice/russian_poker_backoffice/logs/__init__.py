"""Reads a casino's logs: JSON, CSV and .xlsx exports, each with the `profile` that describes it.

`reader.LogReader` takes a file from its bytes to the text of its rounds:

1. `files` unpacks it, and tells JSON from a spreadsheet. The service's reader splits JSON into
   rounds, which is all that it needs.
2. A spreadsheet becomes sheets of rows of text, by `spreadsheets.delimited` or by `xlsx`.
3. `spreadsheets` makes rounds of those rows. Its docstring has the steps.

A worker process then turns each text into the document that the service would have been sent, by
`json_rounds.JsonRounds` or `spreadsheets.rounds.SheetRounds`. All along, `notes` records what
became of every row and column.

A new file format with a row for each box, such as .ods, needs only a function that yields
`spreadsheets.sheet.Sheet`s, and its case in `files.sheets_of`. Another casino's headers, words and
cards need no code, only a profile. Something new that a profile can say goes in `profile`, and is
applied in `spreadsheets.columns`.
"""
