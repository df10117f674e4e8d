"""`edge`: whether the solver's strategy earns what the solver says, when the referee pays it."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import comb, hypot, inf, sqrt
from random import Random
from time import process_time

import numpy as np
from msgspec.structs import asdict

from russian_poker.game.money import Money, format_money, to_money
from russian_poker_backoffice.edge.play import Deal, play
from russian_poker_backoffice.edge.solver import Strategy, house_edge, solve
from tests.support import referee
from tests.support.dealing import DECK, dealer_draws, random_ruleset
from tests.support.engine import ENGINE
from tests.support.houses import house
from verification.census import COUNTS

HOUSES = 6
_ERROR = 0.5  # Percent of the ante.
_AGREES = 3  # Standard errors.
_ROUNDS_AT_ONCE, _CHECKED_AS_LEGAL = 10_000, 100
_COMMON_HANDS = ("nothing", "ace_king", "pair", "two_pair")
_CHANCES = [sum(COUNTS["5"][name].values()) / comb(52, 5) for name in _COMMON_HANDS]


def bench_edge(seed: int, houses: int = HOUSES) -> None:
    print(
        f"\nThe house's edge in {houses} random houses, as solved and as played, in % of the ante"
    )
    with ProcessPoolExecutor() as pool:
        agreed = sum(pool.map(partial(check_house, seed), range(houses)))
    print(f"{agreed} of {houses} houses agree within {_AGREES} standard errors.")


def check_house(seed: int, number: int) -> bool:
    rng, started = Random(f"{seed} {number}"), process_time()
    ruleset = _random_house(rng, repeats=number % 2 == 0)
    cap = rng.randint(3, 6)  # The error falls sooner where no hand wins much.
    strategy = solve(house(**ruleset).rules, ante=_money(1), max_payout=_money(cap))
    solved = house_edge(strategy)

    rows, actions, error = [], Counter(), inf
    while error > _ERROR:
        for round in _rounds(rng, ruleset, cap, strategy):
            (box,) = round["boxes"]
            net = referee.totals(round, referee.wagers(round, box))["net"]
            rows.append((float(net), *_kind_of(box["cards"]), *_kind_of(round["dealer"]["cards"])))
            actions.update(action["type"] for action in box["actions"])
            actions["repeat exchange"] += len(referee.actions_of(box, "exchange")) > 1
        played, error = _estimate(np.array(rows))

    apart = (played - solved.house_edge) / hypot(error, solved.error)
    shares = ", ".join(f"{name} {count / len(rows):.3f}" for name, count in sorted(actions.items()))
    print(
        f"House {number + 1}, a cap of {cap} antes: solved {solved.house_edge:.2f} "
        f"± {solved.error:.2f}, played {played:.2f} ± {error:.2f}, {apart:+.1f} errors apart. "
        f"{len(rows):,} rounds, {process_time() - started:.0f} s of CPU.\n  Each round: {shares}.",
        flush=True,
    )
    return abs(apart) <= _AGREES


def _random_house(rng: Random, repeats: bool) -> dict:
    """With `repeats`, exchanges are cheap enough that best play makes several under a low cap."""
    ruleset = random_ruleset(rng, every_option=True)
    if not repeats:
        return ruleset
    return ruleset | {
        "offered_actions": sorted({"exchange", *ruleset["offered_actions"]}),
        "exchange_min_cards": 1,
        "exchange_fees": [0, *(rng.randint(0, 1) for _ in range(rng.randint(1, 2)))],
    }


def _rounds(rng: Random, ruleset: dict, cap: int, strategy: Strategy) -> Iterator[dict]:
    """Deals rounds with an ante of 1, and records them as the strategy plays them."""
    options = referee.options_of(ruleset)
    decks = [tuple(rng.sample(DECK, len(DECK))) for _ in range(_ROUNDS_AT_ONCE)]
    deals = [Deal(deck[:5], deck[5:10], deck[10:]) for deck in decks]
    for at, (deal, actions) in enumerate(zip(deals, play(strategy, deals), strict=True)):
        box = {"box": 1, "ante": 1, "cards": [*deal.cards], "actions": [*map(_recorded, actions)]}
        dealer = {"cards": [*deal.dealer]}
        if referee.actions_of(box, "buy_game"):
            dealer["draws"] = dealer_draws(deal.dealer, [*deal.stock], options)
        round = {"ruleset": ruleset, "table": {"max_payout": cap}, "dealer": dealer, "boxes": [box]}
        if at < _CHECKED_AS_LEGAL:
            ENGINE.settle(round)  # It refuses a round that breaks a rule.
        yield round


def _recorded(action) -> dict:
    fields = {name: value for name, value in asdict(action).items() if value}
    fields |= {name: [*value] for name, value in fields.items() if isinstance(value, tuple)}
    if "amount" in fields:
        fields["amount"] = format_money(fields["amount"])
    return {"type": action.type.value, **fields}


def _kind_of(cards: list[str]) -> list[bool]:
    category = referee.category(cards)
    return [category == name for name in _COMMON_HANDS]


def _estimate(rows: np.ndarray) -> tuple[float, float]:
    """Returns the house's edge and its error, from each round's net and its two hands' kinds.

    How often each kind is dealt is known. A regression takes out the luck of more or fewer in
    this sample, which saves many rounds and takes nothing from the solver on trust.
    """
    nets, kinds = rows[:, 0], rows[:, 1:]
    terms = np.column_stack([np.ones(len(nets)), kinds - np.tile(_CHANCES, 2)])
    fitted = np.linalg.lstsq(terms, nets)[0]
    return -100 * fitted[0], 100 * np.std(nets - terms @ fitted) / sqrt(len(nets))


def _money(antes: int) -> Money:
    return to_money(str(antes), "")
