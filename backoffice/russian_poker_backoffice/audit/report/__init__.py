"""The report on a whole log, for people to read.

`log.LogReport` collects the facts, and `sentences` words them. `text`, `html`, `csv` and `xlsx`
each write one format, and `columns` declares the columns of their lists of boxes.
"""
