"""Seeded random legal rounds, played much as people play them. The benchmarks use these too."""

from fractions import Fraction

from tests.support import referee
from tests.support.referee import written
from verification.definition import CATEGORIES, RANKS, SUITS

ACTIONS = ["buy_sixth", "exchange", "insure", "buy_game"]
DECK = [rank + suit for rank in RANKS for suit in SUITS]
_ANTES = ["5", "10", "10", "12.50", "15", "20", "25", "50", "75", "100"]
_BONUSES = ["1", "2.50", "5"]
_RARE_CHOICES = (
    *("dealer_bonus_offered", "insurance_covers", "buy_game_when_insured"),
    *("equal_antes", "adjacent_boxes"),
)


def random_ruleset(rng, *, every_option=False):
    """Few houses have the further pay tables or seating rules: those need `every_option`."""
    fewest = rng.choice([1, 1, 1, 2, 5])
    bonus = _pay_table(rng, lowest=rng.randint(1, 5))
    ruleset = {
        "extends": rng.choice([*referee.BUILT_IN]),
        **_choices(rng, [option for option in referee.CHOICES if option not in _RARE_CHOICES]),
        "max_boxes": rng.randint(1, 8),
        "open_boxes_per_player": rng.randint(1, 8),
        "blind_boxes_per_player": rng.randint(0, 8),
        "offered_actions": [action for action in ACTIONS if rng.random() < 0.85],
        "blind_actions": [action for action in ACTIONS if rng.random() < 0.5],
        "exchange_min_cards": fewest,
        "exchange_max_cards": rng.randint(fewest, 5),
        "exchange_fees": [rng.randint(0, 3) for _ in range(rng.randint(1, 3))],
        "pay_table": {name: rng.randint(1, 200) for name in rng.sample(CATEGORIES[1:], 3)},
        "insurance_min_antes": rng.randint(0, 4),
        "bonus_pay_table": rng.choice([{}, bonus]),
    }
    if not every_option:
        return ruleset
    ruleset |= _choices(rng, _RARE_CHOICES) | {
        "no_game_pay_table": rng.choice([{}, _pay_table(rng, lowest=rng.randint(1, 6))]),
        "instant_pay_table": rng.choice([{}, _pay_table(rng, lowest=rng.randint(4, 9))]),
    }
    if rng.random() < 0.25:
        return ruleset | {"bonus_pay_table": {}, "dealer_bonus_offered": False}
    further = rng.sample([*referee.BONUS_CATEGORIES], rng.randint(0, 4))
    return ruleset | {
        "bonus_pay_table": bonus | {name: rng.randint(1, 900) for name in further},
        "sixth_card_bonus_pay_table": rng.choice([{}, _pay_table(rng, lowest=rng.randint(1, 5))]),
    }


def random_house(rng):
    """A ruleset by name, or half the time a random one that may use any option."""
    if rng.random() < 0.5:
        return rng.choice(["classic", "alternate", "lunar-poker"])
    return random_ruleset(rng, every_option=True)


def random_round(rng, ruleset="classic", boxes=None, *, lucky=False, ties=False):
    """`lucky` brings like ranks or suits together in the deck, so that rare hands are common.

    `ties` gives the first box the dealer's ranks, as far as the deck has them.
    """
    options, deck = referee.options_of(ruleset), [*DECK]
    rng.shuffle(deck)
    dealer = [deck.pop() for _ in range(5)]
    if lucky:
        by_rank, by_suit = rng.choice([(1, 0), (1, 0), (0, 4), (2, 30)])
        deck.sort(
            key=lambda card: (
                by_rank * referee.rank(card) + by_suit * SUITS.index(card[1]) + rng.uniform(0, 5)
            )
        )
        if rng.random() < 0.2:  # The dealer's turn for luck.
            dealer, deck = deck[-5:], dealer + deck[:-5]
    if ties:
        _stack_for_a_tie(dealer, deck)

    numbers = rng.sample(range(1, 9), boxes or rng.randint(1, options["max_boxes"]))
    seats = [{"box": number, "cards": [deck.pop() for _ in range(5)]} for number in numbers]
    for index, box in enumerate(seats):
        _seat(rng, box, seats[:index], options)
        _play(rng, box, deck, options, dealer_qualifies=bool(referee.made(dealer)))

    round = {
        "round_id": f"R-{rng.getrandbits(48):012x}",
        "ruleset": ruleset,
        "currency": "EUR",
        "labels": {"table": str(rng.randint(1, 12)), "dealer": f"D-{rng.randint(100, 115)}"},
        "table": {
            "min_ante": "5",
            "max_ante": "100",
            "max_payout": rng.choice(["none", "300", "1000", "5000"]),
        },
        "dealer": {"cards": dealer},
        "boxes": seats,
    }
    if any(referee.actions_of(box, "buy_game") for box in seats):
        rng.shuffle(deck)
        if lucky and rng.random() < 0.5:
            deck.sort(key=lambda card: card[0] == referee.given_up(dealer, options)[0])
        round["dealer"]["draws"] = dealer_draws(dealer, deck, options)
    return round


def round_in_progress(rng, ruleset="classic", boxes=None):
    """A legal round stopped at some point before the dealer shows."""
    round = random_round(rng, ruleset, boxes)
    del round["dealer"]
    for box in round["boxes"]:
        actions = [action for action in box["actions"] if action["type"] != "buy_game"]
        box["actions"] = actions[: rng.randint(0, len(actions))]
    return round


def record_rightly(rng, round):
    for box in round["boxes"]:
        measure = rng.choice(referee.MEASURES)
        due = referee.totals(round, referee.wagers(round, box))[measure]
        box["recorded"] = {measure: written(due)}
    return round


def dealer_draws(cards, deck, options):
    """The cards that the dealer draws for a bought game, from the end of the deck."""
    policy, draws = options["buy_game_redraw"], [deck.pop()]
    while draws[-1][0] == referee.given_up(cards, options)[0]:
        flush = referee.category(referee.after_draw(cards, draws[-1], options)) == "flush"
        stands = {"same_rank_once": len(draws) > 1, "unchanged_hand": flush, "never": True}
        if stands.get(policy):
            break
        draws.append(deck.pop())
    return draws


def _choices(rng, options):
    return {option: rng.choice(referee.CHOICES[option]) for option in options}


def _pay_table(rng, lowest):
    return {name: rng.randint(1, 900) for name in CATEGORIES[lowest:]}


def _stack_for_a_tie(dealer, deck):
    for at, card in enumerate(dealer):
        if twins := [other for other in deck[: len(deck) - at] if other[0] == card[0]]:
            deck.remove(twins[0])
            deck.insert(len(deck) - at, twins[0])


def _seat(rng, box, seated, options):
    box["ante"] = (
        rng.choice(_ANTES)
        if rng.random() < 0.8
        else written(Fraction(rng.randint(500, 10000), 100))
    )
    sharing = max(1, min(2, options["open_boxes_per_player"], options["blind_boxes_per_player"]))
    if rng.random() < 0.9:
        box["player"] = f"P-{len(seated) // sharing}"
        if seated and seated[-1].get("player") == box["player"]:
            if options["equal_antes"]:
                box["ante"] = seated[-1]["ante"]
            if options["adjacent_boxes"] and abs(seated[-1]["box"] - box["box"]) > 1:
                del box["player"]
    if options["blind_boxes_per_player"] and rng.random() < 0.1:
        box["blind"] = True
    if options["bonus_pay_table"] and rng.random() < 0.6:
        box["bonus"] = rng.choice(_BONUSES)
    if options["dealer_bonus_offered"] and rng.random() < 0.4:
        box["dealer_bonus"] = rng.choice(_BONUSES)


def _play(rng, box, deck, options, dealer_qualifies):
    def will(action, chance):
        allowed = not box.get("blind") or action in options["blind_actions"]
        return action in options["offered_actions"] and allowed and rng.random() < chance

    actions = box["actions"] = []
    if referee.dealt_an_instant_hand(box, options):
        return
    spare = len(deck) - 4  # The dealer may need four.
    if spare > 0 and will("buy_sixth", 0.25):
        actions.append({"type": "buy_sixth", "card": deck.pop()})
    elif will("exchange", 0.4):
        for _ in options["exchange_fees"]:
            count = rng.randint(options["exchange_min_cards"], options["exchange_max_cards"])
            if count > len(deck) - 4:
                break
            cards = referee.final_cards(box)
            ranks = [card[0] for card in cards]
            discard = sorted(cards, key=lambda card: (ranks.count(card[0]), referee.rank(card)))
            draw = [deck.pop() for _ in range(count)]
            actions.append({"type": "exchange", "discard": discard[:count], "draw": draw})
            if count > 1:
                break

    cards = referee.final_cards(box)
    if rng.random() < (0.03 if referee.made(cards) else 0.75):
        actions.append({"type": "fold"})
        return
    actions.append({"type": "bet"})
    amount = _insurance(rng, box, cards, options)
    if amount and will("insure", 0.7 if referee.is_insurable(cards) else 0.2):
        at = len(actions) - 1 + rng.randint(0, 1)
        actions.insert(at, {"type": "insure", "amount": written(amount)})
        if not options["buy_game_when_insured"]:
            return
    if not dealer_qualifies and will("buy_game", 0.8 if referee.is_insurable(cards) else 0.2):
        actions.append({"type": "buy_game"})


def _insurance(rng, box, cards, options):
    ante = Fraction(box["ante"])
    if not referee.is_insurable(cards):
        return ante if box.get("blind") or options["insurance_on_weak_hand"] == "returned" else None
    least = max(1, options["insurance_min_antes"])
    most = int(referee.most_insurance(Fraction(1), cards, options))
    return ante * rng.choice([least, most, rng.randint(least, most)]) if least <= most else None
