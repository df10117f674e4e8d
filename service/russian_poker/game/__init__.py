"""The rules of the game, with no knowledge of HTTP or JSON.

A `round` is checked by `legality`, which makes a `play` of each sound box. Then `settlement` asks
each of the box's `wagers` for its lines in the `ledger`. `audit` compares the result with what the
table paid, and `advice` answers a table in mid-round.
"""
