"""Mistakes planted in the referee's settlement, written apart from the product's table of them."""

from tests.support import referee


def slips(round, box):
    """Each mistake that this box leaves room for: its code, and the totals that it would give."""
    options, due = referee.options_of(round["ruleset"]), referee.wagers(round, box)
    outcome, stakes = referee.outcome(round, box), {item: stake for item, stake, _ in due}

    for code, wagers in _single_lines(due, options, outcome, referee.as_played(round, box)):
        yield code, referee.totals(round, wagers)
    if outcome == "win":
        share = {"bet": stakes["ante"] / stakes["bet"]}
        share["second_combination"] = share["bet"]
        on_ante = [[item, stake, amount * share.get(item, 1)] for item, stake, amount in due]
        yield "odds_on_ante", referee.totals(round, on_ante)
        if "second_combination" not in stakes:
            earned = referee.paid_categories(referee.final_cards(box), referee.CLASSIC)
            odds = options["pay_table"][earned[1] if earned[1:] else "ace_king"]
            extra = ["second_combination", 0, stakes["bet"] * odds]
            yield "second_combination_not_due", referee.totals(round, [*due, extra])
    if outcome in ("win", "lose", "push", "no_game"):
        can_win = bool(referee.made(referee.final_cards(box)))
        for other in ["lose", "push", "no_game", *["win"] * can_win]:
            for wagers in _settled_as(other, round, box, due):
                yield "wrong_outcome", referee.totals(round, wagers)
    for ruling in _other_rulings(round, box):
        unruled = round | {"ruling": None}
        yield "ruling_not_followed", referee.totals(round, referee.wagers(unruled, box | ruling))
    yield "cap_not_applied", referee.totals(round | {"table": {"max_payout": "none"}}, due)

    totals = referee.totals(round, due)
    for measure in referee.MEASURES:
        yield "other_measure", dict.fromkeys(referee.MEASURES, totals[measure])


def _single_lines(due, options, outcome, box):
    met_dealer = outcome in ("win", "lose", "push", "no_game")
    bought = met_dealer and referee.actions_of(box, "buy_game")
    forfeited = bought and options["buy_game_fee"] == "ante_forfeited"
    for at, (item, stake, amount) in enumerate(due):
        sign = (amount > 0) - (amount < 0)
        wrong = {
            ("ante", 0): [("ante_paid_in_error", stake)],
            ("ante", 1): [("ante_not_paid", 0)],
            ("second_combination", 1): [("second_combination_missed", 0)],
            ("insurance", 1): [("insurance_not_paid", 0), ("insurance_not_paid", -stake)],
            ("insurance", 0): [("insurance_taken_in_error", -stake)],
            ("insurance", -1): [("insurance_not_taken", 0)],
            ("bonus", 1): [("bonus_not_paid", 0), ("bonus_not_paid", -stake)],
            ("dealer_bonus", 1): [("dealer_bonus_not_paid", 0), ("dealer_bonus_not_paid", -stake)],
        }.get((item, sign), [])
        if item == "ante" and outcome == "instant":
            wrong = [("instant_not_paid", 0), ("instant_not_paid", stake)]
        if item == "ante" and outcome == "no_game" and amount > stake:
            wrong += [("no_game_odds_missed", stake)]
        if item in referee.FEES or (item == "ante" and forfeited):
            wrong = [("fee_not_taken", 0)]
        if item == "bet" and outcome == "win":
            wrong = [("wrong_odds", stake * odds) for odds in options["pay_table"].values()]
        for code, paid in wrong:
            yield code, [*due[:at], [item, stake, paid], *due[at + 1 :]]


def _settled_as(outcome, round, box, due):
    """Insurance is settled apart. So it goes the way of the mistaken outcome, or is paid as due."""
    wagers = referee.wagers(round, box, outcome)
    if not referee.actions_of(box, "insure"):
        return [wagers]
    others = [line for line in wagers if line[0] != "insurance"]
    return [wagers, others + [line for line in due if line[0] == "insurance"]]


def _other_rulings(round, box):
    """Only a ruling that closes the box has a figure.

    A box out of play can be played in error only if the record shows how it would have ended.
    """
    if not referee.in_play(round, box):
        others = ["void", "forfeit"]
    elif "ruling" in box:
        others = referee.closing_rulings(round, box["box"])
    else:
        others = ["stands"] * box.get("blind", False)
    return [{"ruling": ruling} for ruling in others]
