"""Makes rounds of a spreadsheet that has a row for each box.

`sheet` has the types that pass between the steps, and `export` runs the first three:

1. `classifier` says what each row is. Under a `header`, `columns` turns a `Row` of cells into a
   `BoxRow` of fields, `damage` judges whether it lines up, and `totals` checks a row that has money
   and no round. The rows of rounds wait on disk, since those of one round can be anywhere.
2. The file as a whole is checked, for `undeclared` columns that could move money and for
   `currencies` that would be added together.
3. `grouping` sorts the rows of each id into rounds.
4. `rounds` turns each round's rows into its document, unless `faults` finds that they cannot make
   one. It then points each fault in the reply at its row and column.
"""
