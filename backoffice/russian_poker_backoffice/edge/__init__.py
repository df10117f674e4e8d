"""What a game is worth under best play: a solver for any rules, and the command `edge`.

Dealing rounds at random would take hundreds of millions of them to find an edge to 0.02% of the
ante, because a few rare hands win most of the money. So the solver works out nearly all of the
answer from tables, and samples only what the tables leave out.

1. `payoffs` asks the game's own code which draws a box may make, and what each kind of hand nets
   under each outcome and amount of insurance. No rule is written here a second time.
2. `dealer` counts the dealer's possible hands, given every card seen, and so gives the exact
   chance of each outcome. A game is bought against those hands where that pays.
3. `classes` groups the hands that differ only in suits that make no flush. For each rank of up
   card, `strategy` values one hand of every class, as if no other card had been seen.
4. `draws` averages such a table over all that a draw could bring from the cards still unseen.
   Working back from the last draw to the deal gives a table for each stage of a box's play.
5. A box then takes its best move, with a bet valued exactly and a draw by the tables. That is a
   strategy which can be played, so the house's true edge is no higher than the one found.
6. `solver` plays sampled deals by it, and takes out of each result its luck: how much better the
   cards were, by the tables, than cards are on average. Luck averages zero however rough the
   tables are, so the mean is unchanged, while the variance falls some thousands of times.

`play` turns the strategy's moves into the game's actions, and prices the actions that people took.

Every array has one column for each box, so its last axis is the long one. Values are in antes.
"""
