"""The cards on a statement: which to show, in what order, and which to mark."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from russian_poker.game.cards import UNSEEN, Card, CardList, Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.round import Box, BuySixth, Dealer, Exchange, Round
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Listed, Message, say, say_as, sentences

Mark: TypeAlias = Literal["first", "second", "both", "changed", "offending"]
Marks: TypeAlias = Mapping[Card, Mark]

ROW_LABELS = (
    _DEALER := say_as("a row of cards", "Dealer"),
    _BOUGHT_GAME := say_as("a row of cards", "Bought game"),
    _DEALT := say_as("a row of cards", "Dealt"),
    _SIXTH_CARD := say_as("a row of cards", "Sixth card"),
    _GAVE_UP := say_as("a row of cards", "Gave up"),
    _DREW := say_as("a row of cards", "Drew"),
    _HAND := say_as("a row of cards", "Hand"),
)
_AS_RECORDED = say("Shown as recorded")
_NOT_RECORDED = say("Not recorded: no money depends on the cards")


class CardRow(Struct, frozen=True):
    label: Message
    cards: Cards
    marks: Marks
    caption: Value = ""


def offending_cards(round: Round, faults: Sequence[Fault]) -> Marks:
    """Marks the cards that faults point at. A card dealt twice is marked in both its places."""
    cards = {card for fault in faults for card in cards_at_fault(round, fault)}
    return dict.fromkeys(cards - {UNSEEN}, "offending")


def cards_at_fault(round: Round, fault: Fault) -> set[Card]:
    value: Any = round
    for step in fault.path:
        value = value[step] if isinstance(step, int) else getattr(value, step, None)
    values = value if isinstance(value, tuple) else (value,)
    return {Card(each) for each in values if isinstance(each, str)}


def dealer_rows(recorded: Dealer, dealer: DealerPlay | None, marks: Marks) -> Iterator[CardRow]:
    bought = dealer.bought_game if dealer else None
    # A fault counts the cards in the order that they were recorded.
    cards = dealer.hand.cards if dealer and not marks else recorded.cards
    if bought:
        marks = {bought.replaced: "changed", bought.draws[-1]: "changed", **marks}
    if dealer:
        yield CardRow(_DEALER, cards, marks, _dealer_caption(dealer.hand))
    else:
        yield CardRow(_DEALER, cards, marks, _AS_RECORDED if cards else _NOT_RECORDED)
    if bought:
        swap = say(
            "Gave up {card} and drew {draws}.",
            card=CardList((bought.replaced,)),
            draws=Listed([CardList((card,)) for card in bought.draws]),
        )
        caption = sentences(swap, _dealer_caption(bought.hand))
        yield CardRow(_BOUGHT_GAME, bought.hand.cards, marks, caption)
        return
    if recorded.replaced:
        yield CardRow(_GAVE_UP, (recorded.replaced,), marks, _AS_RECORDED)
    if recorded.draws:
        yield CardRow(_DREW, recorded.draws, marks, _AS_RECORDED)


def dealt_rows(box: Box, marks: Marks) -> list[CardRow]:
    """Returns every card that the record gives a box, in the order of play."""
    rows = [CardRow(_DEALT, box.cards, marks)] if box.cards else []
    for action in box.actions:
        if isinstance(action, BuySixth):
            rows.append(CardRow(_SIXTH_CARD, (action.card,), marks))
        elif isinstance(action, Exchange):
            rows += CardRow(_GAVE_UP, action.discard, marks), CardRow(_DREW, action.draw, marks)
    return rows


def hand_row(cards: Cards, hand: Hand, paid: Combinations) -> CardRow:
    """Returns the best five and any sixth card, marked with the combinations that are paid."""
    marks: dict[Card, Mark] = dict.fromkeys(paid[0].cards, "first") if paid else {}
    for card in paid[1].cards if paid[1:] else ():
        marks[card] = "both" if card in marks else "second"
    spare = set(cards).difference(hand.cards)
    return CardRow(_HAND, (*hand.cards, *spare), marks, Capitalized(hand.name))


def _dealer_caption(hand: Hand) -> Message:
    if hand.qualifies:
        return say("{hand}: qualifies", hand=Capitalized(hand.name))
    return say("{hand}: does not qualify", hand=Capitalized(hand.name))
