"""The worked hands of a rules sheet.

Each example has several candidate boxes, and uses the first that is legal under the house's rules
and whose settlement applies the rule to be shown. So a rule that a house lacks gets no example.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.game.cards import Card, Cards, cards_of
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.hands import best_hand
from russian_poker.game.ledger import Result
from russian_poker.game.legality.review import review_round
from russian_poker.game.money import to_money
from russian_poker.game.returns import HAND_CLASSES
from russian_poker.game.round import (
    Action,
    Bet,
    Box,
    BuyGame,
    BuySixth,
    Dealer,
    Exchange,
    Insure,
    Round,
    Table,
)
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.game.settlement import Settlement, settle
from russian_poker.game.wagers.insurance import most_insurance
from russian_poker.i18n.message import Message, say_as

ANTE = to_money("10", "")

# These share no card with any hand below, or in `HAND_CLASSES`.
_PAIR = Dealer(cards_of("2c 2d Qc 6h 4s"))
_NO_GAME = Dealer(cards_of("Qc 6h 4s 3c 2d"))
_BOUGHT = Dealer(_NO_GAME.cards, draws=cards_of("4d"))  # A pair, whichever end is given up.


class Example(NamedTuple):
    title: Message
    settlement: Settlement


class _Candidates(NamedTuple):
    title: Message
    rule: str  # Some line of the settlement must name this,
    result: Result  # and end so.
    dealer: Dealer
    boxes: Sequence[Box]  # In order of preference.


def examples_of(ruleset: Ruleset) -> Iterator[Example]:
    for title, rule, result, dealer, boxes in _candidates(ruleset.rules):
        for box in boxes:
            round = Round(ruleset, Table(max_payout=None), (box,), dealer)
            review = review_round(round)
            if review.faults:
                continue
            settlement = settle(round, review.dealer, review.plays)
            if any(
                (line.rule, line.result) == (rule, result) for line in settlement.boxes[0].lines
            ):
                yield Example(title, settlement)
                break


def _candidates(rules: Rules) -> list[_Candidates]:
    won, lost, fee = Result.WON, Result.LOST, Result.FEE
    bets = [_box(five, Bet()) for five in (cards_of("Qs Qh Qd 9c 7s"), *HAND_CLASSES)]
    weak_bets = [_box(cards_of("As Kh Jd 9c 7s"), Bet()), *bets]
    doubles = [
        _box(cards_of("As Ah Kd 9c 7s"), Bet()),
        _box(cards_of("Js Jh 8d 8c 7s"), BuySixth(Card("7h")), Bet()),
    ]
    sixths = [
        _box(cards_of("Ts 9h 8d 7c 7s"), BuySixth(Card("Jh")), Bet()),
        _box(cards_of("Ks Ts 9h 8d 7c"), BuySixth(Card("Jh")), Bet()),
    ]
    poor, fresh = cards_of("Jh 9c 7d 5s 3h"), cards_of("Jc Js 8d 5c Kh")
    exchanges = [_box(poor, Exchange(poor[-n:], fresh[:n]), Bet()) for n in (3, 2, 4, 1, 5)]
    insured = [_box(box.cards, Bet(), _fully_insured(box.cards, rules)) for box in bets]
    buyers = [_box(box.cards, Bet(), BuyGame()) for box in bets]
    instants = [_box(five) for five in HAND_CLASSES]
    bonuses = [replace(box, bonus=ANTE) for box in bets + instants]
    return [
        _Candidates(say_as("an example", "A win"), "pay_table", won, _PAIR, bets),
        _Candidates(say_as("an example", "A loss"), "lose", lost, _PAIR, weak_bets),
        _Candidates(say_as("an example", "No game"), "no_game", won, _NO_GAME, weak_bets),
        _Candidates(
            say_as("an example", "No game, with odds on the ante"),
            "no_game_pay_table",
            won,
            _NO_GAME,
            bets,
        ),
        _Candidates(
            say_as("an example", "Two combinations"), "second_combination", won, _PAIR, doubles
        ),
        _Candidates(say_as("an example", "A sixth card"), "sixth_card_fee", fee, _PAIR, sixths),
        _Candidates(say_as("an example", "An exchange"), "exchange_fees", fee, _PAIR, exchanges),
        _Candidates(say_as("an example", "Insurance"), "insurance_wins", won, _NO_GAME, insured),
        _Candidates(say_as("an example", "A bought game"), "buy_game_fee", fee, _BOUGHT, buyers),
        _Candidates(
            say_as("an example", "Paid at once"), "instant_pay_table", won, _PAIR, instants
        ),
        _Candidates(say_as("an example", "A bonus"), "bonus_pay_table", won, _PAIR, bonuses),
    ]


def _box(dealt: Cards, *actions: Action) -> Box:
    return Box(1, ANTE, dealt, actions)


def _fully_insured(five: Cards, rules: Rules) -> Insure:
    return Insure(most_insurance(ANTE, paid_combinations(five, best_hand(five), rules), rules))
