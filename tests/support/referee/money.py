"""The lines and totals of a box that no fault touches."""

from fractions import Fraction

from tests.support.referee.hands import bonus_odds, category, is_insurable, made, paid_categories
from tests.support.referee.houses import options_of
from tests.support.referee.play import actions_of, as_played, final_cards, outcome

MEASURES = ("net", "total_return", "payout")
BONUSES = ("bonus", "dealer_bonus")
FEES = ("sixth_card_fee", "exchange_fee", "buy_game_fee")
LOST, RETURNED = -1, 0  # As odds.


def written(amount):
    """A fraction as the decimal string that the contract asks for."""
    units = Fraction(amount) * 10**8
    assert units.denominator == 1
    digits = str(abs(units.numerator)).rjust(9, "0")
    return f"{'-' * (units < 0)}{digits[:-8]}.{digits[-8:-6]}{digits[-6:].rstrip('0')}"


def placed(box, options):
    """(item, stake) for all that the box put down, in the order of a settlement's lines."""
    ante, fees = Fraction(box["ante"]), options["exchange_fees"]
    exchanges = range(len(actions_of(box, "exchange")))
    games = actions_of(box, "buy_game") if options["buy_game_fee"] == "extra_ante" else []
    return [
        ("ante", ante),
        *((bonus, Fraction(box[bonus])) for bonus in BONUSES if bonus in box),
        *(("sixth_card_fee", ante) for _ in actions_of(box, "buy_sixth")),
        *(("exchange_fee", ante * fees[min(at, len(fees) - 1)]) for at in exchanges),
        *(("bet", Fraction(bet.get("amount", 2 * ante))) for bet in actions_of(box, "bet")),
        *(("insurance", Fraction(insure["amount"])) for insure in actions_of(box, "insure")),
        *(("buy_game_fee", ante) for _ in games),
    ]


def most_insurance(ante, cards, options):
    counted = 1 if options["insurance_covers"] == "first_combination" else 2
    odds = sum(options["pay_table"][name] for name in paid_categories(cards, options)[:counted])
    payout = 2 * ante * odds
    return payout / 2 if options["insurance_max"] == "half_payout" else payout


def wagers(round, box, result=None):
    """[item, stake, amount] for each line but the cap. `result` overrides the outcome."""
    options, result = options_of(round["ruleset"]), result or outcome(round, box)
    put_down = placed(box, options)
    if result in ("void", "forfeit"):
        return [[item, stake, -stake if result == "forfeit" else 0] for item, stake in put_down]

    box = as_played(round, box)
    lines, playing = [], _playing(round, box, options)
    for item, stake in playing:
        if item == "bet" and result == "win":
            first, *second = paid_categories(final_cards(box), options)
            lines.append([item, stake, stake * options["pay_table"][first]])
            lines += [["second_combination", 0, stake * options["pay_table"][n]] for n in second]
        else:
            lines.append([item, stake, stake * _odds(item, round, box, result, options)])
    excess = sum(stake for _, stake in put_down) - sum(stake for _, stake in playing)
    # A free exchange that does not play is shown too.
    return [*lines, ["excess", excess, 0]] if excess or len(playing) < len(put_down) else lines


def totals(round, lines):
    exempt = () if options_of(round["ruleset"])["cap_covers_bonus"] else BONUSES
    won = [(item, amount) for item, _, amount in lines if amount > 0]
    counted = sum(amount for item, amount in won if item not in exempt)
    cap = round["table"]["max_payout"]
    taken_off = 0 if cap == "none" else max(0, counted - Fraction(cap))
    staked = sum(stake for _, stake, _ in lines)
    net = sum(amount for _, _, amount in lines) - taken_off
    return {
        "staked": staked,
        "payout": sum(amount for _, amount in won) - taken_off,
        "cap_adjustment": -taken_off,
        "total_return": staked + net,
        "net": net,
    }


def _playing(round, box, options):
    """As `placed`, less what is above a limit."""
    ruling, table, limits = box.get("ruling"), round["table"], {}
    ante, cards = Fraction(box["ante"]), final_cards(box)
    if ruling == "trim":
        ante = min(ante, Fraction(table.get("max_ante", ante)))
        bets = [{"amount": 2 * Fraction(box["ante"])} | bet for bet in actions_of(box, "bet")]
        others = [action for action in box["actions"] if action["type"] != "bet"]
        actions = [] if outcome(round, box) == "instant" else bets + others
        box = box | {"ante": ante, "actions": actions}
        limits["bet"] = 2 * ante
        if "max_bonus" in table:
            limits |= dict.fromkeys(BONUSES, Fraction(table["max_bonus"]))
    if is_insurable(cards) and ruling != "stands":
        limits["insurance"] = most_insurance(ante, cards, options)
    return [(item, min(stake, limits.get(item, stake))) for item, stake in placed(box, options)]


def _odds(item, round, box, result, options):
    match item:
        case "ante":
            return _ante_odds(box, result, options)
        case "bonus":
            return _bonus_odds(box, result, options)
        case "dealer_bonus":
            return bonus_odds(round["dealer"]["cards"], options["bonus_pay_table"]) or LOST
        case "bet":
            return LOST if result == "lose" else RETURNED
        case "insurance" if not is_insurable(final_cards(box)):
            return RETURNED
        case "insurance" if result == "no_game" or not made(round["dealer"]["cards"]):
            return 1
        case "insurance" if result != "win":
            return LOST if options["insurance_if_dealer_qualifies"] == "lost" else RETURNED
    return LOST


def _ante_odds(box, result, options):
    if result == "instant":
        return options["instant_pay_table"][category(box["cards"])]
    bought, drew = actions_of(box, "buy_game"), final_cards(box) != box["cards"]
    if result in ("fold", "lose") or (bought and options["buy_game_fee"] == "ante_forfeited"):
        return LOST
    if result == "no_game" and (not bought or options["ante_after_failed_buy"] == "paid"):
        return options["no_game_pay_table"].get(category(final_cards(box)), 1)
    paid = {"returned": False, "paid": True, "paid_unless_drew": not drew}[options["ante_on_win"]]
    return 1 if result == "win" and paid else RETURNED


def _bonus_odds(box, result, options):
    if result == "fold" and options["bonus_on_fold"] == "lost":
        return LOST
    if odds := bonus_odds(box["cards"], options["bonus_pay_table"]):
        return odds
    if actions_of(box, "buy_sixth") and result != "instant":
        return options["sixth_card_bonus_pay_table"].get(category(final_cards(box)), LOST)
    return LOST
